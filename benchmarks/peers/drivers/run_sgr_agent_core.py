"""Runs in sgr-agent-core's environment: its tool-calling research agent, with its default prompts and limits."""

import asyncio
import os
import sys

from openai import AsyncOpenAI
from sgr_agent_core import AgentConfig, tools
from sgr_agent_core.agents import SGRToolCallingAgent

key, url = os.environ["TAVILY_API_KEY"], os.environ["TAVILY_BASE_URL"]
agent = SGRToolCallingAgent(
    task_messages=[{"role": "user", "content": sys.argv[1]}],
    openai_client=AsyncOpenAI(),
    agent_config=AgentConfig(),
    toolkit=[
        tools.WebSearchTool,
        tools.ExtractPageContentTool,
        tools.CreateReportTool,
        tools.ClarificationTool,
        tools.GeneratePlanTool,
        tools.AdaptPlanTool,
        tools.FinalAnswerTool,
    ],
    tool_configs={
        tools.WebSearchTool.tool_name: {"api_key": key, "api_base_url": url},
        tools.ExtractPageContentTool.tool_name: {"tavily_api_key": key, "tavily_api_base_url": url},
    },
)
print(asyncio.run(agent.execute()) or sys.exit("The agent gave no answer."))
