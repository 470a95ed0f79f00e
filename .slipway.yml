# Tickets on this repository need only the tools that its own scripts install on demand.
setup: false
