"""The service menu as a scene."""

from cabinet.games.contract import B, Inputs
from cabinet.scenes.scene import Go, Scene
from cabinet.scenes.stage import Stage
from cabinet.service.backstage import Backstage


class ServiceMenu(Scene):
    def __init__(self, stage: Stage, backstage: Backstage) -> None:
        super().__init__(stage)

    def step(self, inputs: Inputs) -> Go | None:
        return Go.ATTRACT if inputs.pressed & B else None

    def draw(self) -> None:
        self.screen.backdrop()
