"""Runs a linked module on wasmtime."""

import atexit
import ctypes
import struct
import sys
import threading
import weakref
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, TypeVar

import wasmtime

from varengine.core.limits import Aborted
from varengine.core.module import Export, Interface, Location, Module
from varengine.diagnostics import EngineError

T = TypeVar("T")

# Below the stack of any thread that runs a module, so that an overflow traps instead of crashing.
WASM_STACK = 384 * 1024
LARGE_MODULE_BYTES = 400_000


# Every `NativeModule` and instance that is alive.
_holders: "weakref.WeakSet[object]" = weakref.WeakSet()


@atexit.register
def _keep_until_the_process_ends() -> None:
    """wasmtime's finalizers fail once Python has begun to take its modules apart, and a worker thread may still be in a
    call. So what is alive at exit gets a reference that is never dropped, and the system frees it."""
    for holder in (*_holders, _engine):
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(holder))


@cache
def _engine(bounds_checks: bool) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.parallel_compilation = False  # or compiling would hang after a fork
    config.max_wasm_stack = WASM_STACK
    if sys.platform == "darwin":
        config.macos_use_mach_ports = False
    if bounds_checks:
        # Without its 4 GB of reserved addresses an instance checks bounds, and runs 1.6 times slower.
        config.memory_reservation = 0
        config.memory_reservation_for_growth = 0
        config.memory_guard_size = 65536
        config.memory_init_cow = False  # it needs a file, which a low `ulimit -f` refuses
    else:
        # An array that starts further into memory than the guard is long would have its bounds checked.
        config.memory_guard_size = 1 << 31
    return wasmtime.Engine(config)


def _compile(engine: wasmtime.Engine, binary: bytes) -> wasmtime.Module:
    """A large module is compiled in another thread, since Ctrl-C cannot stop wasmtime."""
    if len(binary) < LARGE_MODULE_BYTES:
        return wasmtime.Module(engine, binary)
    from queue import SimpleQueue

    results: SimpleQueue[wasmtime.Module | Exception] = SimpleQueue()

    def work() -> None:
        try:
            results.put(wasmtime.Module(engine, binary))
        except Exception as error:
            results.put(error)

    threading.Thread(target=work, daemon=True).start()
    if isinstance(result := results.get(), Exception):
        raise result
    return result


def _failure(trap: wasmtime.Trap) -> Exception:
    return Aborted() if trap.trap_code == wasmtime.TrapCode.UNREACHABLE else trap


def _caller(store: wasmtime.Store, entry: wasmtime.Func, export: Export) -> Callable[..., int]:
    """Calls an entry point. The public way costs more than a whole move, so wasmtime's C function is used if found."""

    def call_publicly(*arguments: int) -> int:
        try:
            return int(entry(store, *arguments))
        except wasmtime.Trap as trap:
            raise _failure(trap) from None

    if export.arity or export.wide:
        return call_publicly
    try:
        from wasmtime import _ffi as ffi

        result, trap = ffi.wasmtime_val_raw_t(), ctypes.POINTER(ffi.wasm_trap_t)()
        arguments = (
            store._context(),
            ctypes.byref(entry._func),
            ctypes.byref(result),
            ctypes.c_size_t(1),
            ctypes.byref(trap),
        )
        # A new handle on the function has no `argtypes`, so ctypes spends no time on converting the arguments.
        call = ffi.dll["wasmtime_func_call_unchecked"]
        call.restype = ctypes.c_void_p
        error_type = ctypes.POINTER(ffi.wasmtime_error_t)
        as_trap, as_error = wasmtime.Trap._from_ptr, wasmtime.WasmtimeError._from_ptr
    except (ImportError, AttributeError):
        return call_publicly

    def call_directly(keep_alive: object = (store, entry)) -> int:
        if error := call(*arguments):
            raise as_error(ctypes.cast(error, error_type))
        if trap:
            raised = ctypes.cast(ctypes.addressof(trap.contents), type(trap))
            ctypes.memset(ctypes.byref(trap), 0, ctypes.sizeof(trap))
            raise _failure(as_trap(raised))
        value: int = result.i32
        return value

    return call_directly


class NativeModule:
    """A module in machine code, of which any thread may make instances."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self._compiled: dict[bool, wasmtime.Module] = {}
        self._lock = threading.Lock()
        _holders.add(self)

    def instantiate(self) -> Any:
        """A new copy of the root component, as the host sees it: with its arrays, registers, entries and parts."""
        for bounds_checks in (False, True):
            engine = _engine(bounds_checks)
            with self._lock:
                if bounds_checks not in self._compiled:
                    self._compiled[bounds_checks] = _compile(engine, self.module.binary)
            try:
                return _WasmInstance(wasmtime.Store(engine), self._compiled[bounds_checks], self.module).component(0)
            except wasmtime.WasmtimeError as error:
                cause = str(error).splitlines()[0]
        raise EngineError(f"the compiled engine cannot start ({cause}); the interpreter needs less memory")


class _WasmInstance:
    def __init__(self, store: wasmtime.Store, compiled: wasmtime.Module, module: Module) -> None:
        self.store, self.interfaces = store, module.interfaces
        self.exports = wasmtime.Instance(store, compiled, []).exports(store)
        memory = self.exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        buffer = memory.get_buffer_ptr(store)
        # Every view refers to this buffer, and the buffer to the store, so no view can outlive the memory.
        vars(buffer)["store"] = store
        self.memory = memoryview(buffer).cast("B")
        _holders.add(self)

    def view(self, location: Location) -> memoryview:
        address, format, length = location
        view: memoryview = self.memory[address : address + struct.calcsize(format) * length].cast(format)  # type: ignore[call-overload]
        return view

    def entry(self, export: Export) -> Callable[..., int]:
        function = self.exports[export.name]
        assert isinstance(function, wasmtime.Func)
        return _caller(self.store, function, export)

    def component(self, index: int) -> "_Proxy":
        return _proxy_class(self.interfaces[index])(self, self.interfaces[index])


class _Proxy:
    """Stands in for one component of an instance. Its constants and other methods are not there."""

    def __init__(self, instance: _WasmInstance, interface: Interface) -> None:
        self._instance = instance
        self._registers = {name: instance.view(location) for name, location in interface.registers.items()}


def _proxy_class(interface: Interface) -> type[_Proxy]:
    """Each member is a property, which Python finds several times faster than by `__getattr__`.

    The class refers to no instance. Only the cycle collector frees a class, and an instance must not wait for that.
    """

    def register(name: str) -> property:
        def write(proxy: _Proxy, value: int) -> None:
            proxy._registers[name][0] = value

        return property(lambda proxy: proxy._registers[name][0], write)

    def on_first_use(make: Callable[[_WasmInstance, T], object], argument: T) -> cached_property[object]:
        return cached_property(lambda proxy: make(proxy._instance, argument))

    members = {
        **{name: register(name) for name in interface.registers},
        **{name: on_first_use(_WasmInstance.view, location) for name, location in interface.arrays.items()},
        **{name: on_first_use(_WasmInstance.entry, export) for name, export in interface.entries.items()},
        **{name: on_first_use(_WasmInstance.component, index) for name, index in interface.components.items()},
    }
    return type("CompiledComponent", (_Proxy,), members)
