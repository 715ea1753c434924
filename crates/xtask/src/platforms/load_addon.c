// Loads the Godot add-on's library as Godot does, and looks up its entry point.

#include <windows.h>

int main(int count, char **arguments) {
    HMODULE library = count == 2 ? LoadLibraryA(arguments[1]) : NULL;
    return library && GetProcAddress(library, "gdext_rust_init") ? 0 : 1;
}
