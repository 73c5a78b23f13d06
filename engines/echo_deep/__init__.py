"""Dark Lords of Echo Deep: a secret map, fog of war, and much left to the GM."""

from engines.echo_deep.engine import EchoDeep

ENGINE = EchoDeep()
