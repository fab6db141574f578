"""Running a user's bot, and telling them in terms of their own code when it goes wrong."""

import inspect
import linecache
import reprlib
import sys
import sysconfig
import traceback
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import NamedTuple

from game import Board, Direction, Spawn
from game.arena.errors import ArenaError

#: Code in these folders is never the user's, even if the bot's folder contains them.
_LIBRARIES = [
    Path(__file__).resolve().parent.parent,
    *(Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "purelib", "platlib")),
]
_DIRECTIONS = tuple(Direction)

_Place = tuple[str, int | None]  #: a file's name and a line's number


class BotFile(NamedTuple):
    """A bot as it was when the run began, so that editing it meanwhile changes nothing."""

    path: Path
    source: bytes

    @classmethod
    def read(cls, path: Path) -> "BotFile":
        try:
            source = path.read_bytes()
        except OSError as error:
            raise ArenaError(f"cannot read the bot {path}: {error.strerror}") from None
        return cls(path.resolve(), source)

    def owns(self, filename: str) -> bool:
        """Whether this file is the bot, or the user's Python code in or below the bot's folder."""
        path = Path(filename)
        return path == self.path or (
            path.suffix == ".py"
            and path.is_relative_to(self.path.parent)
            and "site-packages" not in path.parts
            and not any(map(path.is_relative_to, _LIBRARIES))
        )


class Bot:
    """A bot, newly loaded. Whatever its code does wrong is raised as an ArenaError."""

    def __init__(self, file: BotFile, spawn: Spawn) -> None:
        self._file = file
        self._code: CodeType | None = None
        self._frame: FrameType | None = None
        try:
            choose = getattr(_import_afresh(file), "choose", None)
        except BaseException as error:
            raise self._raised(error, "could not be loaded") from None
        if not callable(choose):
            raise self._fault("must define a function choose(board) that returns a Direction", [])
        self._choose: Callable[..., object] = choose
        self._keywords = {"spawn": spawn} if _asks_for_spawn(choose) else {}
        self._code = getattr(inspect.unwrap(choose), "__code__", None)

    def choose(self, board: Board) -> Direction:
        self._frame = None
        sys.setprofile(self._keep_frame)
        try:
            answer = self._choose(board, **self._keywords)
        except BaseException as error:
            raise self._raised(error, "failed") from None
        finally:
            sys.setprofile(None)
        if not (isinstance(answer, str) and answer in _DIRECTIONS):
            problem = f"returned {reprlib.repr(answer)}, which is not a Direction"
            raise self._fault(f"{problem} such as Direction.LEFT", self._last_line())
        if answer not in (possible := board.directions):
            problem = f"chose {answer}, which moves nothing; possible: {', '.join(possible)}"
            raise self._fault(problem, self._last_line())
        return Direction(answer)

    def call_as_code(self, board: Board) -> str:
        """The call of `choose` on this board, for the user to repeat."""
        keywords = "".join(f', {name}="{value}"' for name, value in self._keywords.items())
        return f"choose(Board.from_rows({board.rows}){keywords})"

    def _keep_frame(self, frame: FrameType, event: str, _argument: object) -> None:
        """Keep the frame of `choose`, which afterwards tells the line that it returned from.

        This profiler then turns itself off, so that the bot runs at full speed.
        """
        if event == "call" and self._code in (None, frame.f_code):
            self._frame = frame
            sys.setprofile(None)

    def _last_line(self) -> list[_Place]:
        """Where `choose` ended, or else where it is defined."""
        if self._frame:
            return [(self._frame.f_code.co_filename, self._frame.f_lineno)]
        return [(self._code.co_filename, self._code.co_firstlineno)] if self._code else []

    def _raised(self, error: BaseException, what: str) -> ArenaError:
        frames = traceback.extract_tb(error.__traceback__)
        places = [(frame.filename, frame.lineno) for frame in frames]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
            cause = f"{type(error).__name__}: {error.msg}"
        elif isinstance(error, SystemExit):
            cause = f"it called sys.exit({'' if error.code is None else repr(error.code)})"
        else:
            cause = "".join(traceback.format_exception_only(error)).strip()
        own = [place for place in places if self._file.owns(place[0])]
        # No line of the bot's ran if the call itself failed, as when `choose` takes no board.
        return self._fault(f"{what}: {cause}", own or self._last_line())

    def _fault(self, problem: str, places: list[_Place]) -> ArenaError:
        lines = [f"{self._file.path.name} {problem}"]
        for filename, number in dict.fromkeys(places):  # a recursion repeats its places
            if number:
                lines.append(f'  File "{filename}", line {number}')
                if code := linecache.getline(filename, number).strip():
                    lines.append(f"    {code}")
        return ArenaError("\n".join(lines))


def _asks_for_spawn(choose: Callable[..., object]) -> bool:
    try:
        return "spawn" in inspect.signature(choose).parameters
    except ValueError:  # a compiled function may have no signature
        return False


def _import_afresh(file: BotFile) -> ModuleType:
    """Run the bot's file as a new module, so that nothing is left of an earlier game."""
    _forget_own_modules(file)
    if (folder := str(file.path.parent)) not in sys.path:
        sys.path.insert(0, folder)
    sys.argv = [str(file.path)]
    name = file.path.stem
    if not name.isidentifier() or name in sys.modules or name in sys.stdlib_module_names:
        name = "arena_bot"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file.path)
    exec(compile(file.source, file.path, "exec"), vars(module))
    return module


def _forget_own_modules(file: BotFile) -> None:
    """Whole packages go, since one without an __init__.py has no file but holds its modules."""
    packages = {
        name.partition(".")[0]
        for name, module in list(sys.modules.items())
        if file.owns(str(inspect.getattr_static(module, "__file__", "")))
    }
    for name in list(sys.modules):
        if name.partition(".")[0] in packages:
            del sys.modules[name]
