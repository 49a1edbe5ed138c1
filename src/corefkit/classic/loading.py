"""A folder of feature-based weights as a Resolver. Each scheme's model is one JSON file."""

import json
from collections.abc import Callable, Iterator

from corefkit.classic.model import Model
from corefkit.classic.parsing import pipeline
from corefkit.classic.resolution import Resolution
from corefkit.document import Mention
from corefkit.errors import OptionError
from corefkit.explanation import Explanation
from corefkit.model_folder import ModelFolder
from corefkit.resolver import Options, Prediction, Resolver, Task


class ClassicResolver(Resolver):
    def __init__(self, name: str, options: Options, model: Model) -> None:
        super().__init__(name, options)
        self._model = model

    def _predict(self, tasks: Iterator[Task]) -> Iterator[Prediction]:
        for task in tasks:
            yield Resolution(self._model, task, self._options).prediction()

    def _explain(self, task: Task, wanted: Callable[[Mention], bool]) -> Iterator[Explanation]:
        resolution = Resolution(self._model, task, self._options)
        for index, mention in enumerate(resolution.mentions):
            if wanted(mention):
                yield resolution.explain(index)


def read_model(folder: ModelFolder, scheme: str) -> Model:
    content = folder.read(f"{scheme}.json")
    try:
        return Model.from_record(json.loads(content))
    except (ValueError, KeyError, TypeError) as error:
        raise folder.damaged(f"{scheme}.json is not valid ({error})") from error


def load_resolver(name: str, folder: ModelFolder, options: Options) -> Resolver:
    if options.device != "cpu":
        raise OptionError(f"{name} runs only on the CPU. Leave out the device")
    model = read_model(folder, options.scheme)
    pipeline()  # a missing extra is reported now, and not at the first text
    return ClassicResolver(name, options, model)
