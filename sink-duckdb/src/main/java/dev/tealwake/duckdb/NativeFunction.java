package dev.tealwake.duckdb;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/** A function of the operating system. */
record NativeFunction(MethodHandle handle) {
    static NativeFunction of(
            SymbolLookup library, String name, FunctionDescriptor signature, Linker.Option... options) {
        return new NativeFunction(Linker.nativeLinker().downcallHandle(library.findOrThrow(name), signature, options));
    }

    Object call(Object... arguments) {
        try {
            return handle.invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
