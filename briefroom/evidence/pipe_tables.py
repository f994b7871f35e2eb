"""The marks of a Markdown table."""

import re

CELL_BORDER = re.compile(r"(?<!\\)\|")
TABLE_RULE = re.compile(r"[\s|:]*-[\s|:-]*")
