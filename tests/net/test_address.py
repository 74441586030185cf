import pytest

from sutler.net.address import host_of, is_ip_address, join_host_port, split_host_port


@pytest.mark.parametrize(
    ("address", "host", "is_ip"),
    [
        ("nats://me:secret@Hub.Example:4222", "hub.example", False),
        ("hub.example:4222", "hub.example", False),
        ("hub", "hub", False),
        ("192.0.2.1:4222", "192.0.2.1", True),
        ("https://[2001:db8::1]:9000/path", "2001:db8::1", True),
        ("[2001:db8::1", "", False),
        (":4222", "", False),
    ],
)
def test_the_host_of_an_address(address, host, is_ip):
    assert (host_of(address), is_ip_address(host)) == (host, is_ip)


@pytest.mark.parametrize(("host", "address"), [("db", "db:80"), ("2001:db8::1", "[2001:db8::1]:80")])
def test_only_ipv6_gets_brackets(host, address):
    assert join_host_port(host, 80) == address
    assert split_host_port(address) == (host, 80)


def test_an_address_to_listen_on_needs_a_port_but_no_host():
    assert split_host_port(":8081") == (None, 8081)
    with pytest.raises(ValueError, match="localhost"):
        split_host_port("localhost")
