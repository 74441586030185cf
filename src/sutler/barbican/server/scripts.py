"""Python programs that the Jobs run in Barbican's image, which need not have a shell."""

ADD_INDEXES = """\
import os, sqlalchemy

columns = ["project_id", "deleted", "created_at"]
with sqlalchemy.create_engine(os.environ["OS_DATABASE__CONNECTION"]).begin() as database:
    for table in ("secrets", "orders", "containers"):
        indexes = sqlalchemy.inspect(database).get_indexes(table)
        if not any(index["column_names"][:3] == columns for index in indexes):
            name = f"ix_{table}_project_deleted_created"
            database.exec_driver_sql(f"CREATE INDEX {name} ON {table} ({', '.join(columns)})")
            print("added", name)
"""
"""Without these indexes, listing a project's secrets reads all of its deleted rows."""

UNSUPPORTED = "the image does not support "

WITH_SUPPORTED_FLAGS = f"""\
import os, subprocess, sys

split = sys.argv.index("--")
command, optional = sys.argv[1:split], sys.argv[split + 1 :]
known = subprocess.run([*command, "--help"], capture_output=True, text=True, check=True).stdout.split()
missing = [flag.partition("=")[0] for flag in optional if flag.partition("=")[0] not in known]
if missing:
    with open("/dev/termination-log", "w") as report:
        report.write("{UNSUPPORTED}" + " ".join(missing))
os.execvp(command[0], command + [flag for flag in optional if flag.partition("=")[0] in known])
"""
"""Runs `COMMAND -- FLAG=VALUE...` with those of the flags that it knows, and reports the others."""
