"""Trekongedommer: hidden roles, a public vote by day, secret orders by night, and anonymous pings."""

from engines.trekongedommer.engine import Trekongedommer

ENGINE = Trekongedommer()
