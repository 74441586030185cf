from tests.support.foundation import operate, proxy, toys

__all__ = ["operate", "proxy", "toys"]
