"""Starts the images in QEMU, and the host's engine to compare them with."""

import pytest
from engines import HOST, NRF51, STM32, Engine


def started(command):
    engine = Engine(command)
    yield engine
    engine.close()


@pytest.fixture
def stm32():
    yield from started(STM32)


@pytest.fixture(params=[STM32, NRF51], ids=["stm32", "nrf51"])
def firmware(request):
    yield from started(request.param)


@pytest.fixture
def host():
    yield from started(HOST)
