"""A Gymnasium environment against a level. It needs the extra `reihe[gymnasium]`.

Importing this module registers it as "reihe/RowGame-v0".
"""

from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._environments import METADATA, checked_mode, highest_entry, render
from ._reihe import Computer, Error, Gomoku, MoveError, Rules, RulesError

try:
    import gymnasium
    from gymnasium.spaces import Box, Discrete
    from gymnasium.vector import VectorEnv
except ModuleNotFoundError as error:
    error.add_note("reihe.gymnasium needs the extra reihe[gymnasium]")
    raise

ID = "reihe/RowGame-v0"

_Planes: TypeAlias = NDArray[np.float32]
_Info: TypeAlias = dict[str, Any]


def env(rules: Rules | str = "connect-four", **options: Any) -> gymnasium.Env[_Planes, Any]:
    """A `RowGameEnv` with these options, as `gymnasium.make` wraps it."""
    return gymnasium.make(ID, rules=str(rules), **options)


def vector_env(
    rules: Rules | str, games: int, *, mode: Literal["sync", "async"] = "sync", **options: Any
) -> VectorEnv[Any, Any, Any]:
    """So many of them that step together. With "async" each has a process of its own."""
    return gymnasium.make_vec(ID, games, vectorization_mode=mode, rules=str(rules), **options)


class RowGameEnv(gymnasium.Env[_Planes, Any]):
    """The agent plays one seat of the `game`, and the level `opponent` all others.

    Its seat is `player`, or else drawn for each episode. An observation is its planes. A win gives
    1, a loss -1 and a draw 0. An illegal action loses, as in PettingZoo's board games. The legal
    ones are in `info["action_mask"]`, and for masked PPO in `action_masks()`.
    """

    metadata = METADATA

    def __init__(
        self,
        rules: Rules | str = "connect-four",
        *,
        opponent: str = "level-4",
        player: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.game, self.render_mode = Gomoku(rules), checked_mode(render_mode)
        rules = self.game.rules
        if player is not None and not 1 <= player <= rules.players:
            raise Error(f"player is from 1 to {rules.players}, not {player}")
        self._seats = [player] if player else range(1, rules.players + 1)
        self._opponent, self._computer = opponent, Computer(opponent)
        self.player, self._is_running = self._seats[0], False
        self.observation_space = Box(0, highest_entry(rules), rules.planes_shape, np.float32)
        self.action_space = Discrete(rules.action_count)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Planes, _Info]:
        super().reset(seed=seed)
        self.player = int(self.np_random.choice(self._seats))
        self._computer = Computer(self._opponent, seed=int(self.np_random.integers(2**63)))
        self.game.reset()
        self._let_opponents_move()
        if not self._is_running:
            raise RulesError(f"{self.game.name} ended before player {self.player} could move")
        return self._observe()

    def step(self, action: SupportsIndex) -> tuple[_Planes, float, bool, bool, _Info]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("the episode has ended, so call reset")
        action, mask = action.__index__(), self.game.legal_mask()
        if not 0 <= action < len(mask):
            raise MoveError(f"no action {action}: the actions are 0 to {len(mask) - 1}")
        if mask[action]:
            self.game.play(action)
            self._let_opponents_move()
            reward = {None: 0.0, self.player: 1.0}.get(self.game.winner, -1.0)
        else:
            self._is_running, reward = False, -1.0
        planes, info = self._observe()
        return planes, reward, not self._is_running, False, info | {"is_illegal": not mask[action]}

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal."""
        return self.game.legal_mask() & self._is_running

    def render(self) -> Any:
        return render(self.game, self.render_mode)

    def _let_opponents_move(self) -> None:
        while not self.game.is_over and self.game.to_move != self.player:
            self.game.play(self._computer.search(self.game).best)
        self._is_running = not self.game.is_over

    def _observe(self) -> tuple[_Planes, _Info]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks().astype(np.int8), "player": self.player}
        return self.game.planes(self.player), info


gymnasium.register(ID, entry_point=f"{__name__}:RowGameEnv")
