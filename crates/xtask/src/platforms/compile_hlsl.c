// Compiles each file named with both of Microsoft's compilers, as wgpu calls them. Their libraries are beside this program.
// A file's name begins with its stage and its entry point, as in `vs.quad_2d.particles.on.hlsl`.

#define COBJMACROS
#include <d3dcompiler.h>
#include <stdbool.h>
#include <stdio.h>

// MinGW has no header for DXC. These are the parts of IDxcCompiler3 and IDxcResult that are used.
typedef struct {
    const void *text;
    SIZE_T size;
    UINT code_page;
} DxcBuffer;

typedef struct {
    const struct {
        void *of_unknown[3];
        HRESULT(WINAPI *GetStatus)(void *self, HRESULT *status);
        void *GetResult;
        HRESULT(WINAPI *GetErrorBuffer)(void *self, ID3DBlob **errors);
    } *methods;
} DxcResult;

typedef struct {
    const struct {
        void *of_unknown[3];
        HRESULT(WINAPI *Compile)(void *self, const DxcBuffer *source, LPCWSTR *arguments, UINT32 count, void *includes,
                                 const GUID *kind, DxcResult **result);
    } *methods;
} DxcCompiler;

static const GUID DXC_CLASS = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const GUID DXC_COMPILER = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const GUID DXC_RESULT = {0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};

typedef struct {
    const char *name;
    char stage[3], entry[64], text[1 << 20];
    size_t size;
} Shader;

static void *function(const char *library, const char *name) {
    void *found = (void *)GetProcAddress(LoadLibraryA(library), name);
    if (!found) {
        fprintf(stderr, "cannot load %s from %s\n", name, library);
        exit(2);
    }
    return found;
}

static bool report(const Shader *shader, const char *compiler, HRESULT status, ID3DBlob *errors) {
    if (FAILED(status)) {
        fprintf(stderr, "%s refuses %s:\n", compiler, shader->name);
        if (errors) fwrite(ID3D10Blob_GetBufferPointer(errors), 1, ID3D10Blob_GetBufferSize(errors), stderr);
    }
    return SUCCEEDED(status);
}

static bool fxc_takes(const Shader *shader) {
    pD3DCompile compile = (pD3DCompile)function("fxc.dll", "D3DCompile");
    char profile[8];
    snprintf(profile, sizeof profile, "%s_5_1", shader->stage);
    ID3DBlob *code = NULL, *errors = NULL;
    HRESULT status = compile(shader->text, shader->size, shader->name, NULL, NULL, shader->entry, profile,
                             D3DCOMPILE_ENABLE_STRICTNESS, 0, &code, &errors);
    return report(shader, "FXC", status, errors);
}

static bool dxc_takes(const Shader *shader) {
    HRESULT(WINAPI * create)(const GUID *, const GUID *, DxcCompiler **) = function("dxc.dll", "DxcCreateInstance");
    wchar_t entry[64], profile[8];
    swprintf(entry, ARRAYSIZE(entry), L"%hs", shader->entry);
    swprintf(profile, ARRAYSIZE(profile), L"%hs_6_0", shader->stage);
    LPCWSTR arguments[] = {L"-E", entry, L"-T", profile, L"-HV", L"2018", L"-Ges", L"-no-warnings"};
    DxcBuffer source = {shader->text, shader->size, CP_UTF8};
    DxcCompiler *compiler = NULL;
    DxcResult *result = NULL;
    ID3DBlob *errors = NULL;
    HRESULT status = create(&DXC_CLASS, &DXC_COMPILER, &compiler);
    if (SUCCEEDED(status)) {
        status = compiler->methods->Compile(compiler, &source, arguments, ARRAYSIZE(arguments), NULL, &DXC_RESULT, &result);
    }
    if (SUCCEEDED(status)) {
        result->methods->GetStatus(result, &status);
        result->methods->GetErrorBuffer(result, &errors);
    }
    return report(shader, "DXC", status, errors);
}

int main(int count, char **names) {
    static Shader shader;
    int failures = 0;
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(shader.name = names[i], "rb");
        if (!file || sscanf(shader.name, "%2s.%63[^.]", shader.stage, shader.entry) != 2) {
            fprintf(stderr, "cannot read %s\n", shader.name);
            return 2;
        }
        shader.size = fread(shader.text, 1, sizeof shader.text, file);
        fclose(file);
        failures += !fxc_takes(&shader);
        failures += !dxc_takes(&shader);
    }
    return failures > 0;
}
