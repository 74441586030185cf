"""A WSGI filter for the tests' Barbican. It adds a header, and dawdles when asked to."""

import logging
import time


def factory(global_config, header, text):
    def wrap(app):
        def stamped(environ, start_response):
            if seconds := environ.get("HTTP_X_DAWDLE"):
                logging.getLogger(__name__).error("dawdling")
                time.sleep(float(seconds))
            return app(environ, lambda status, headers: start_response(status, [*headers, (header, text)]))

        return stamped

    return wrap
