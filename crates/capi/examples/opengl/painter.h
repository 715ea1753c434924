// Draws a Sparkloom world exactly, with OpenGL 3.3 or OpenGL ES 3.0. Include your OpenGL loader before this file.

#include <sparkloom.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A texture, a buffer or a program. Only a texture that is drawn into has a framebuffer.
typedef struct { uint64_t version; GLuint name, framebuffer, depth; GLsizei width, height; } PainterObject;
typedef struct { PainterObject *items; size_t count; } PainterObjects;

// Keep one for each world, and start it as zeros.
typedef struct {
    bool is_es;
    GLuint scene_depth; // Your texture, for a target with `has_scene_depth`.
    GLuint vertex_array;
    PainterObjects textures, buffers, programs;
} Painter;

static PainterObject *painter_object(PainterObjects *list, size_t id) {
    if (id >= list->count) {
        if (!(list->items = realloc(list->items, (id + 1) * sizeof *list->items))) abort();
        memset(list->items + list->count, 0, (id + 1 - list->count) * sizeof *list->items);
        list->count = id + 1;
    }
    return &list->items[id];
}

static void painter_make_texture(PainterObject *own, const SparkloomGpuTexture *texture) {
    // By SparkloomTextureKind: the format, the type of its numbers, how it is magnified and minified, and how it wraps.
    static const GLint KINDS[][5] = {
        {0},
        {GL_RGBA8, GL_UNSIGNED_BYTE, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT},
        {GL_RGBA32F, GL_FLOAT, GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE},
        {GL_RGBA8, GL_UNSIGNED_BYTE, GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE},
        {GL_RGBA16F, GL_HALF_FLOAT, GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE},
    };
    glDeleteTextures(1, &own->name);
    glDeleteFramebuffers(1, &own->framebuffer);
    glDeleteRenderbuffers(1, &own->depth);
    *own = (PainterObject){.version = texture->version, .width = texture->width, .height = texture->height};
    if (texture->kind == SPARKLOOM_TEXTURE_KIND_NONE) return;
    const GLint *kind = KINDS[texture->kind];
    glGenTextures(1, &own->name);
    glBindTexture(GL_TEXTURE_2D, own->name);
    glTexImage2D(GL_TEXTURE_2D, 0, kind[0], own->width, own->height, 0, GL_RGBA, kind[1], texture->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, kind[2]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, kind[3]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, kind[4]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, kind[4]);
    if (texture->kind == SPARKLOOM_TEXTURE_KIND_IMAGE) glGenerateMipmap(GL_TEXTURE_2D);
    if (texture->pixels) return;
    glGenFramebuffers(1, &own->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, own->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, own->name, 0);
    if (!texture->has_depth) return;
    glGenRenderbuffers(1, &own->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, own->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, own->width, own->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, own->depth);
}

static void painter_upload(Painter *painter, const SparkloomDrawList *list) {
    for (size_t id = SPARKLOOM_OWN_TEXTURE_SCENE_DEPTH + 1; id < list->texture_count; id++) {
        PainterObject *own = painter_object(&painter->textures, id);
        if (own->version != list->textures[id].version) painter_make_texture(own, &list->textures[id]);
    }
    for (size_t id = 0; id < list->buffer_count; id++) {
        const SparkloomBuffer *buffer = &list->buffers[id];
        PainterObject *own = painter_object(&painter->buffers, id);
        if (own->version == buffer->version) continue;
        if (!own->name) glGenBuffers(1, &own->name);
        GLenum use = buffer->attribute_count ? GL_ARRAY_BUFFER : GL_ELEMENT_ARRAY_BUFFER;
        glBindBuffer(use, own->name);
        glBufferData(use, buffer->count * buffer->stride, buffer->items, GL_STREAM_DRAW);
        own->version = buffer->version;
    }
}

static GLuint painter_program(Painter *painter, const SparkloomDrawCall *call) {
    PainterObject *own = painter_object(&painter->programs, call->program);
    if (own->name) return own->name;
    own->name = glCreateProgram();
    for (int is_vertex = 0; is_vertex < 2; is_vertex++) {
        const char *lines[] = {painter->is_es ? "#version 300 es\n" : "#version 330 core\n",
                               is_vertex ? "#define SPARKLOOM_VERTEX\n" : "", call->defines,
                               sparkloom_shader(painter->is_es ? SPARKLOOM_LANGUAGE_GLSL_ES : SPARKLOOM_LANGUAGE_GLSL)};
        GLuint shader = glCreateShader(is_vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 4, lines, NULL);
        glCompileShader(shader);
        glAttachShader(own->name, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(own->name);
    char log[1024];
    GLint is_linked;
    glGetProgramiv(own->name, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(own->name, sizeof log, NULL, log);
    if (!is_linked) fprintf(stderr, "Sparkloom's shader failed: %s\n", log);
    return own->name;
}

static void painter_set_blend(SparkloomBlendMode blend) {
    // By SparkloomBlendMode: the factors of the source's colour and of the destination's.
    static const GLenum FACTORS[][2] = {
        {GL_ONE, GL_ONE_MINUS_SRC_ALPHA}, {GL_ZERO, GL_SRC_COLOR}, {GL_ONE, GL_ONE_MINUS_SRC_COLOR}, {GL_ONE, GL_ONE},
        {GL_ONE, GL_ONE_MINUS_SRC_ALPHA}, {GL_ONE, GL_ZERO}, {GL_ONE, GL_ZERO},
    };
    bool has_color = blend != SPARKLOOM_BLEND_MODE_REPLACE_ALPHA, replaces = FACTORS[blend][1] == GL_ZERO;
    glBlendEquationSeparate(blend == SPARKLOOM_BLEND_MODE_SUBTRACT ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD, GL_FUNC_ADD);
    glBlendFuncSeparate(FACTORS[blend][0], FACTORS[blend][1], GL_ONE, replaces ? GL_ZERO : GL_ONE_MINUS_SRC_ALPHA);
    glColorMask(has_color, has_color, has_color, blend != SPARKLOOM_BLEND_MODE_OVER_COLOR);
}

static void painter_bind_vertices(Painter *painter, const SparkloomDrawList *list, const SparkloomDrawCall *call) {
    static const GLenum TYPES[] = {GL_FLOAT, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT};
    for (GLuint location = 0; location < 16; location++) glDisableVertexAttribArray(location);
    for (size_t i = 0; i < call->vertex_buffer_count; i++) {
        const SparkloomBuffer *buffer = &list->buffers[call->vertex_buffers[i]];
        size_t start = buffer->is_per_instance ? call->first_instance * buffer->stride : 0;
        glBindBuffer(GL_ARRAY_BUFFER, painter->buffers.items[call->vertex_buffers[i]].name);
        for (size_t j = 0; j < buffer->attribute_count; j++) {
            const SparkloomAttribute *it = &buffer->attributes[j];
            glEnableVertexAttribArray(it->location);
            glVertexAttribDivisor(it->location, buffer->is_per_instance);
            glVertexAttribPointer(it->location, it->components, TYPES[it->format], GL_TRUE, buffer->stride,
                                  (void *)(start + it->offset));
        }
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, painter->buffers.items[call->index_buffer].name);
}

// Copies your picture to the texture that distortion and off-screen blending read.
static void painter_copy_scene(PainterObject *copy, const PainterObject *game, bool is_linear) {
    SparkloomTextureKind kind = is_linear ? SPARKLOOM_TEXTURE_KIND_HALF_FLOAT_TARGET : SPARKLOOM_TEXTURE_KIND_BYTE_TARGET;
    SparkloomGpuTexture wanted = {.version = kind, .kind = kind, .width = game->width, .height = game->height};
    if (copy->version != kind || copy->width != game->width || copy->height != game->height) {
        painter_make_texture(copy, &wanted);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, game->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, copy->framebuffer);
    glBlitFramebuffer(0, 0, game->width, game->height, 0, 0, game->width, game->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

// Draws a world's list into your framebuffer, and leaves that bound. It changes the rest of OpenGL's state.
static void painter_draw(Painter *painter, const SparkloomDrawList *list, const SparkloomTarget *target,
                         GLuint framebuffer) {
    PainterObject game = {.framebuffer = framebuffer, .width = target->view.pixels[0], .height = target->view.pixels[1]};
    if (!painter->vertex_array) glGenVertexArrays(1, &painter->vertex_array);
    glBindVertexArray(painter->vertex_array);
    painter_upload(painter, list);
    glEnable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDepthFunc(list->has_reversed_depth ? GL_GEQUAL : GL_LEQUAL);
    for (size_t i = 0; i < list->call_count; i++) {
        const SparkloomDrawCall *call = &list->calls[i];
        PainterObject *textures = painter->textures.items;
        if (call->copies_scene) painter_copy_scene(&textures[SPARKLOOM_OWN_TEXTURE_SCENE_COLOR], &game, target->is_linear);
        const PainterObject *into = call->target == SPARKLOOM_OWN_TEXTURE_SCENE_COLOR ? &game : &textures[call->target];
        glBindFramebuffer(GL_FRAMEBUFFER, into->framebuffer);
        glViewport(0, 0, into->width, into->height);
        if (call->clears) {
            glClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
            glClearBufferfv(GL_DEPTH, 0, &(GLfloat){list->has_reversed_depth ? 0 : 1});
        }
        (call->depth == SPARKLOOM_DEPTH_MODE_IGNORE ? glDisable : glEnable)(GL_DEPTH_TEST);
        glDepthMask(call->depth == SPARKLOOM_DEPTH_MODE_TEST_AND_WRITE);
        painter_set_blend(call->blend);

        GLuint program = painter_program(painter, call);
        glUseProgram(program);
        glUniform4fv(glGetUniformLocation(program, "sparkloom_params"), call->param_count, call->params);
        for (size_t j = 0; j < call->binding_count; j++) {
            const SparkloomBinding *binding = &call->bindings[j];
            bool is_depth = binding->texture == SPARKLOOM_OWN_TEXTURE_SCENE_DEPTH;
            glActiveTexture(GL_TEXTURE0 + binding->slot);
            glBindTexture(GL_TEXTURE_2D, is_depth ? painter->scene_depth : textures[binding->texture].name);
            glUniform1i(glGetUniformLocation(program, binding->name), binding->slot);
        }
        painter_bind_vertices(painter, list, call);
        void *first = (void *)(call->first_index * sizeof(GLuint));
        glDrawElementsInstanced(GL_TRIANGLES, call->index_count, GL_UNSIGNED_INT, first, call->instance_count);
        // The masks would hold back the next clear, ours or yours.
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDepthMask(GL_TRUE);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

static void painter_free(Painter *painter) {
    const SparkloomGpuTexture none = {0};
    for (size_t id = 0; id < painter->textures.count; id++) painter_make_texture(&painter->textures.items[id], &none);
    for (size_t id = 0; id < painter->buffers.count; id++) glDeleteBuffers(1, &painter->buffers.items[id].name);
    for (size_t id = 0; id < painter->programs.count; id++) glDeleteProgram(painter->programs.items[id].name);
    glDeleteVertexArrays(1, &painter->vertex_array);
    free(painter->textures.items);
    free(painter->buffers.items);
    free(painter->programs.items);
    *painter = (Painter){0};
}
