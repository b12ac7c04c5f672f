import socket
from types import SimpleNamespace

import psutil
import pytest

from roundkeeper.web.settings import lan_addresses


@pytest.mark.parametrize(
    ("wifi", "other", "address"),
    [
        ("Wi-Fi", "VMware Network Adapter VMnet8", "192.168.80.1"),
        ("Ethernet", "VirtualBox Host-Only Network", "192.168.99.1"),
        ("Ethernet", "Ethernet 2", "192.168.56.1"),
        ("Wi-Fi", "vEthernet (WSL)", "192.168.16.1"),
        ("WLAN", "Local Area Connection* 2", "192.168.137.1"),
        ("en1", "bridge100", "192.168.64.1"),
        ("wlp3s0", "enp0s31f6", "192.168.1.4"),
        ("eth0", "lxdbr0", "192.168.7.1"),
    ],
)
def test_the_rooms_network_comes_before_another_adapter(monkeypatch, wifi, other, address):
    adapters = {other: address, "lo": "127.0.0.1", wifi: "10.0.0.7"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=one)] for name, one in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(adapters, SimpleNamespace(isup=True)))
    assert lan_addresses() == ["10.0.0.7", address]
