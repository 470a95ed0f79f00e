# This repository's scripts install what they need, so a ticket that only runs a formatter downloads nothing else.
setup: false
