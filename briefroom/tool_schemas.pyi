from tool_schemas import *
