"""`python -m recite.service` is the daemon. Its starter shows the last line of standard error."""

import sys

from recite.errors import ReciteError
from recite.paths import Home
from recite.service.memory import frugal_start

with frugal_start():
    from recite.service.daemon import run

try:
    run(Home.locate(), may_retire=True)
except ReciteError as error:
    sys.exit(str(error))
