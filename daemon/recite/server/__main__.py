"""`python -m recite.server` is the daemon. Its starter shows the last line of standard error."""

import sys

from recite.core.errors import ReciteError
from recite.system.memory import frugal_start
from recite.system.paths import Home

with frugal_start():
    from recite.server.daemon import run

try:
    run(Home.locate(), may_retire=True)
except ReciteError as error:
    sys.exit(str(error))
