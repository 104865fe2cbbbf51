"""A PettingZoo environment for any rules. It needs the extra `reihe[pettingzoo]`."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._environments import METADATA, checked_mode, highest_entry, render
from ._reihe import Error, Gomoku, Rules

try:
    from gymnasium.spaces import Box, Dict, Discrete, Space
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as error:
    error.add_note("reihe.pettingzoo needs the extra reihe[pettingzoo]")
    raise


def env(rules: Rules | str = "connect-four", *, render_mode: str | None = None) -> AECEnv:
    """The environment in the wrappers of PettingZoo's own board games.

    An illegal action ends the game, with -1 for its agent and 0 for the others.
    """
    game = RowGameEnv(rules, render_mode=render_mode)
    game = wrappers.TerminateIllegalWrapper(game, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(game))


class RowGameEnv(AECEnv):  # type: ignore[misc]  # PettingZoo has no types.
    """The agent player_0 is player 1 of the `game`. Unwrapped, it raises `MoveError`.

    An observation has an "action_mask", and as "observation" the agent's planes in PettingZoo's
    order: rows, columns, planes. The winner gets 1 and all others -1, and a draw gives 0.
    """

    def __init__(
        self, rules: Rules | str = "connect-four", *, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self.metadata = METADATA | {"name": "reihe", "is_parallelizable": False}
        self.render_mode = checked_mode(render_mode)
        self.game = Gomoku(rules)
        rules = self.game.rules
        self.possible_agents = [f"player_{index}" for index in range(rules.players)]
        shape = (rules.rows, rules.cols, rules.planes_shape[0])
        self.observation_spaces = {
            agent: Dict(
                observation=Box(0, highest_entry(rules), shape, np.float32),
                action_mask=Box(0, 1, (rules.action_count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces = {agent: Discrete(rules.action_count) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game.reset()
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        player = self.possible_agents.index(agent) + 1
        mask = self.game.legal_mask() & (player == self.game.naechster())
        planes = np.ascontiguousarray(self.game.planes(player).transpose(1, 2, 0))
        return {"observation": planes, "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise Error(f"{self.agent_selection} is to move, so its action cannot be None")
        self.game.play(operator.index(action))
        self.agent_selection = self.possible_agents[self.game.naechster() - 1]
        if self.game.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
        if winner := self.game.winner:
            self.rewards = dict.fromkeys(self.agents, -1.0) | {self.agents[winner - 1]: 1.0}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | NDArray[np.uint8] | None:
        return render(self.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
