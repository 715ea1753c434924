/* Sparkloom's particle effects, for C and C++. Link with libsparkloom_capi.
 *
 * - Units are seconds, degrees, and pixels (2D) or metres (3D). +y is up, and angles run anticlockwise.
 * - Start every struct as zeros, and set what you need. Later releases give meanings to `reserved`
 *   fields, so a struct keeps its size; one that is not zero is refused.
 * - A call that fails gives false, NULL, a handle of 0 or an empty list. sparkloom_error() says why.
 * - Null and stale handles are refused. A handle means nothing in any world but its own.
 * - Text is UTF-8 and ends in a zero. Nothing that you pass is kept after the call.
 * - Any thread may call. Calls on one world wait for each other.
 */

#ifndef SPARKLOOM_H
#define SPARKLOOM_H

/* Generated from crates/capi/src by `cargo xtask generate`. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of this interface. It rises with each release that adds to it, and nothing is ever taken away.
#define SPARKLOOM_INTERFACE_VERSION 2

// How a call ended. Later releases may add cases.
typedef enum SparkloomStatus {
    // It succeeded.
    SPARKLOOM_STATUS_OK,
    // A handle is null, or the object that it referred to is gone.
    SPARKLOOM_STATUS_STALE,
    // A pointer is null, a number is out of range, or a name is unknown.
    SPARKLOOM_STATUS_BAD_ARGUMENT,
    // An effect or an image could not be read, or files cannot be watched.
    SPARKLOOM_STATUS_BAD_FILE,
    // There is a bug in Sparkloom. The world in which it happened can only be freed.
    SPARKLOOM_STATUS_BUG,
} SparkloomStatus;

// What an input holds. Later releases may add cases.
typedef enum SparkloomInputKind {
    // A number, for `sparkloom_set_number`.
    SPARKLOOM_INPUT_KIND_NUMBER,
    // A colour, for `sparkloom_set_color`.
    SPARKLOOM_INPUT_KIND_COLOR,
    // A position, for `sparkloom_set_point`.
    SPARKLOOM_INPUT_KIND_POINT,
} SparkloomInputKind;

// What happened. Later releases may add cases.
typedef enum SparkloomEventKind {
    // A particle spawned.
    SPARKLOOM_EVENT_KIND_BIRTH,
    // A particle struck a collider.
    SPARKLOOM_EVENT_KIND_HIT,
    // A particle died. There is no event for a particle that is culled, recycled or killed by hand.
    SPARKLOOM_EVENT_KIND_DEATH,
    // An instance has nothing left to show. Unless it is kept, its handle is stale from now on.
    SPARKLOOM_EVENT_KIND_FINISH,
    // An instance's effect has changed. Its earlier particles are gone, with no death events, and their ids may now
    // belong to others.
    SPARKLOOM_EVENT_KIND_RELOAD,
    // One of the effect's `cues` has fired. Every instance reports these, whether or not it has particle events.
    SPARKLOOM_EVENT_KIND_CUE,
} SparkloomEventKind;

// How a batch is blended, given as its source and destination factors. Later releases may add cases.
typedef enum SparkloomBlend {
    // Source alpha, and 1 - source alpha.
    SPARKLOOM_BLEND_ALPHA,
    // Source alpha, and 1.
    SPARKLOOM_BLEND_ADD,
    // 1, and 1 - source alpha.
    SPARKLOOM_BLEND_PREMULTIPLIED,
    // Destination colour, and 1 - source alpha.
    SPARKLOOM_BLEND_MULTIPLY,
    // 1, and 1 - source colour.
    SPARKLOOM_BLEND_SCREEN,
    // -1, and 1: the source is subtracted from the destination.
    SPARKLOOM_BLEND_SUBTRACT,
} SparkloomBlend;

// What a texture is. Later releases may add cases.
typedef enum SparkloomTextureKind {
    // The id is not in use, so free your texture for it.
    SPARKLOOM_TEXTURE_KIND_NONE,
    // Four bytes a pixel, not an sRGB format. Its sides are powers of two. Make its mipmaps; it is trilinear, and repeats.
    SPARKLOOM_TEXTURE_KIND_IMAGE,
    // The material table: four 32-bit floats a pixel, not filtered.
    SPARKLOOM_TEXTURE_KIND_TABLE,
    // To be drawn into: four bytes a pixel, not an sRGB format. It is filtered, and clamped at its edges.
    SPARKLOOM_TEXTURE_KIND_BYTE_TARGET,
    // The same with four 16-bit floats.
    SPARKLOOM_TEXTURE_KIND_HALF_FLOAT_TARGET,
} SparkloomTextureKind;

// What a buffer holds. The first six are always there, with these numbers as their ids. Later releases may add cases.
typedef enum SparkloomBufferKind {
    // 32 bytes for each particle that is drawn as a quad or a mesh.
    SPARKLOOM_BUFFER_KIND_INSTANCES,
    // More data for each of those particles, in 3D.
    SPARKLOOM_BUFFER_KIND_DEPTHS,
    // More data for each of those particles, for materials with uvs, masks, meshes and the like.
    SPARKLOOM_BUFFER_KIND_INSTANCE_DATA,
    // The vertices of trails, ribbons and beams.
    SPARKLOOM_BUFFER_KIND_STRIP_VERTICES,
    // More data for each strip vertex, for such materials.
    SPARKLOOM_BUFFER_KIND_STRIP_DATA,
    // 32-bit indices of strip vertices.
    SPARKLOOM_BUFFER_KIND_STRIP_INDICES,
    // The vertices of a quad, ring, cylinder, sphere or model.
    SPARKLOOM_BUFFER_KIND_MODEL_VERTICES,
    // 32-bit indices of those vertices.
    SPARKLOOM_BUFFER_KIND_MODEL_INDICES,
} SparkloomBufferKind;

// How an attribute's numbers are stored. The shader reads each as a float.
typedef enum SparkloomNumberFormat {
    // As 32-bit floats.
    SPARKLOOM_NUMBER_FORMAT_FLOAT32,
    // As bytes, read as fractions of 255.
    SPARKLOOM_NUMBER_FORMAT_UNORM8,
    // As 16-bit numbers, read as fractions of 65535.
    SPARKLOOM_NUMBER_FORMAT_UNORM16,
} SparkloomNumberFormat;

// How a call is blended, given as its source and destination factors. Unless it says otherwise, those of alpha are
// 1, and 1 - source alpha. Later releases may add cases.
typedef enum SparkloomBlendMode {
    // 1, and 1 - source alpha.
    SPARKLOOM_BLEND_MODE_OVER,
    // 0, and source colour.
    SPARKLOOM_BLEND_MODE_MULTIPLY,
    // 1, and 1 - source colour.
    SPARKLOOM_BLEND_MODE_SCREEN,
    // -1, and 1: the source is subtracted from the destination.
    SPARKLOOM_BLEND_MODE_SUBTRACT,
    // As `OVER`, but alpha is not written.
    SPARKLOOM_BLEND_MODE_OVER_COLOR,
    // 1 and 0, for alpha too.
    SPARKLOOM_BLEND_MODE_REPLACE,
    // As `REPLACE`, but only alpha is written.
    SPARKLOOM_BLEND_MODE_REPLACE_ALPHA,
} SparkloomBlendMode;

// What a call does with its target's depth. A pixel passes the test if it is no farther away.
typedef enum SparkloomDepthMode {
    // The call neither tests nor writes depth.
    SPARKLOOM_DEPTH_MODE_IGNORE,
    // The call tests depth, and does not write it.
    SPARKLOOM_DEPTH_MODE_TEST,
    // The call tests and writes depth.
    SPARKLOOM_DEPTH_MODE_TEST_AND_WRITE,
} SparkloomDepthMode;

// The shapes of collider.
typedef enum SparkloomColliderKind {
    // An endless floor or wall, solid behind.
    SPARKLOOM_COLLIDER_KIND_PLANE,
    // A line between two points; in 3D, a rod.
    SPARKLOOM_COLLIDER_KIND_SEGMENT,
    // A disc; in 3D, a ball.
    SPARKLOOM_COLLIDER_KIND_CIRCLE,
    // A rectangle; in 3D, a box.
    SPARKLOOM_COLLIDER_KIND_BOX,
    // Ground whose heights a `SparkloomField` gives, solid below. The heights at the field's edges continue beyond it.
    SPARKLOOM_COLLIDER_KIND_HEIGHT_FIELD,
    // Any solid, such as a level, whose distances a `SparkloomField` gives.
    SPARKLOOM_COLLIDER_KIND_DISTANCE_FIELD,
} SparkloomColliderKind;

// How an attractor's pull weakens with distance.
typedef enum SparkloomFalloff {
    // The pull is constant up to the radius.
    SPARKLOOM_FALLOFF_NONE,
    // The pull fades to nothing at the radius.
    SPARKLOOM_FALLOFF_LINEAR,
    // The pull is halved at the radius, and keeps falling with the square of the distance.
    SPARKLOOM_FALLOFF_INVERSE_SQUARE,
} SparkloomFalloff;

// The kinds of force. The effect file's reference describes each.
typedef enum SparkloomForceKind {
    // Swirls particles around a point.
    SPARKLOOM_FORCE_KIND_VORTEX,
    // Pulls particles toward a point, or pushes them away.
    SPARKLOOM_FORCE_KIND_ATTRACTOR,
    // Accelerates particles toward the wind's velocity.
    SPARKLOOM_FORCE_KIND_WIND,
    // Moves particles along swirling noise.
    SPARKLOOM_FORCE_KIND_TURBULENCE,
} SparkloomForceKind;

// The languages of the shader.
typedef enum SparkloomLanguage {
    // GLSL 3.30, for OpenGL.
    SPARKLOOM_LANGUAGE_GLSL,
    // GLSL ES 3.00, for OpenGL ES and WebGL2.
    SPARKLOOM_LANGUAGE_GLSL_ES,
    // For Direct3D 11 and 12.
    SPARKLOOM_LANGUAGE_HLSL,
    // For LÖVE 11.
    SPARKLOOM_LANGUAGE_LOVE,
} SparkloomLanguage;

// The ids of two textures that your game supplies. Their rows are in the same order as your target's.
typedef enum SparkloomOwnTexture {
    // As a call's target, this id means your own render target. As a texture, it means your latest copy of that
    // target, filtered.
    SPARKLOOM_OWN_TEXTURE_SCENE_COLOR,
    // The depth of your opaque scene, in its red channel.
    SPARKLOOM_OWN_TEXTURE_SCENE_DEPTH,
} SparkloomOwnTexture;

// Every effect that is playing in a game.
typedef struct SparkloomWorld {
    // 0 for none.
    uint64_t id;
} SparkloomWorld;

// A step of a budget: once the world is this full, only a fraction of new particles spawn.
typedef struct SparkloomEasing {
    // From 0 to 1.
    float fullness;
    // From 0 to 1.
    float births;
} SparkloomEasing;

// A limit on the particles of a whole world.
typedef struct SparkloomBudget {
    // The most particles that can be alive at once, not counting patterns or particles emitted by hand.
    size_t particles;
    // Steps in order of fullness. With no steps, spawning is reduced to 65, 35 and 15% at 20, 40 and 65% full.
    const struct SparkloomEasing *easing;
    // How many steps there are.
    size_t easing_count;
    // Whether to ignore the steps, and spawn at the full rate up to the limit.
    bool hard;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[4];
} SparkloomBudget;

// A box with its sides along the axes.
typedef struct SparkloomBounds {
    // Its lowest corner.
    float min[3];
    // Its highest corner.
    float max[3];
} SparkloomBounds;

// An effect that a world has loaded.
typedef struct SparkloomEffect {
    // 0 for none.
    uint64_t id;
} SparkloomEffect;

// UTF-8 text that ends in a zero.
typedef const char *SparkloomText;

// Facts about an effect, valid until it is replaced or reloaded.
typedef struct SparkloomEffectInfo {
    // How many inputs it has, for `sparkloom_input`.
    size_t input_count;
    // How many cues it has, for `sparkloom_cue_name`.
    size_t cue_count;
    // False if the handle is stale.
    bool exists;
    // Whether it is a 3D effect, in metres.
    bool is_3d;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[8];
} SparkloomEffectInfo;

// A named value that a game sets while an effect plays.
typedef struct SparkloomInput {
    // Its name, or NULL on failure. The text lasts until the next `sparkloom_input` on the world.
    const char *name;
    // What it holds.
    enum SparkloomInputKind kind;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[6];
} SparkloomInput;

// One playing copy of an effect.
typedef struct SparkloomInstance {
    // 0 for none.
    uint64_t id;
} SparkloomInstance;

// An effect's position, rotation and scale in the world.
typedef struct SparkloomPose {
    // The position of the origin. In 2D, z is ignored.
    double position[3];
    // The rotation around z.
    double rotation;
    // In 3D, the angle around x, applied after the rotation.
    double tilt;
    // In 3D, the angle around y, applied after the tilt.
    double yaw;
    // Multiplies every length of the effect. 0 means 1.
    double scale;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[3];
} SparkloomPose;

// How to start an instance.
typedef struct SparkloomSpawn {
    // The starting pose.
    struct SparkloomPose pose;
    // When the world is over budget, instances of higher priority spawn their particles first.
    int32_t priority;
    // Replaces the effect's seed.
    uint32_t seed;
    // Whether `seed` is used. If not, each instance is different.
    bool has_seed;
    // Whether particle spawns, hits and deaths are reported as events.
    bool events;
    // Whether to keep the instance after it has finished, until you remove it, so that it can burst again or emit by
    // hand.
    bool keep;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[4];
} SparkloomSpawn;

// The state of an instance.
typedef struct SparkloomState {
    // The current pose, or the pose that the effect is moving to.
    struct SparkloomPose pose;
    // How long the instance has played, in seconds.
    double time;
    // The number of particles shown.
    size_t particles;
    // The number of particles that could not spawn because their emitter was full.
    uint64_t dropped;
    // False if the handle is stale.
    bool exists;
    // Whether the effect has finished: it shows nothing now, and will show nothing later.
    bool finished;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[4];
} SparkloomState;

// A particle within its instance.
typedef struct SparkloomParticleId {
    // 0 for none; otherwise one more than the number of particles that its emitter spawned before it.
    uint64_t id;
    // The index of its emitter in the effect.
    size_t emitter;
} SparkloomParticleId;

// One particle to emit by hand. Values that you leave out come from the emitter.
typedef struct SparkloomLaunch {
    // The spawn position, in world coordinates.
    float position[3];
    // The starting velocity, in world coordinates.
    float velocity[3];
    // The seed of the particle's random values.
    uint32_t seed;
    // Multiplies its size. 0 means 1.
    float size_scale;
    // Multiplies its life. 0 means 1.
    float life_scale;
    // Whether `position` is used.
    bool has_position;
    // Whether `velocity` is used.
    bool has_velocity;
    // Whether `seed` is used. If not, each particle is different.
    bool has_seed;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[4];
} SparkloomLaunch;

// One particle, in the world's coordinates.
typedef struct SparkloomParticle {
    // The instance that the particle belongs to.
    struct SparkloomInstance instance;
    // The particle's id within its instance.
    struct SparkloomParticleId id;
    // The particle's age, in seconds.
    float age;
    // The particle's lifetime, in seconds.
    float life;
    // In 2D, z is 0.
    float position[3];
    // The velocity, without the movement that vortices, turbulence and orbit add.
    float velocity[3];
    // Its full width and height, before a spark's stretch.
    float size[2];
    // Degrees anticlockwise.
    float rotation;
    // sRGB red, green and blue, and opacity, from 0 to 1.
    float color[4];
    // The factor that multiplies the particle's colour.
    float intensity;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[2];
} SparkloomParticle;

// A list of particles, valid until the world's next `sparkloom_particles` or `sparkloom_tagged`.
typedef struct SparkloomParticles {
    // The first item.
    const struct SparkloomParticle *items;
    // The number of items in `items`.
    size_t count;
} SparkloomParticles;

// Something that happened during an update.
typedef struct SparkloomEvent {
    // What happened.
    enum SparkloomEventKind kind;
    // The instance that it happened in.
    struct SparkloomInstance instance;
    // That instance's effect.
    struct SparkloomEffect effect;
    // The particle that it happened to, if any.
    struct SparkloomParticleId particle;
    // The position, in world coordinates.
    float position[3];
    // The particle's velocity; for a hit, after the bounce.
    float velocity[3];
    // For a cue, its index, by which `sparkloom_cue_name` names it.
    uint64_t cue;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[3];
} SparkloomEvent;

// A list of events, valid until the world's next `sparkloom_events`.
typedef struct SparkloomEvents {
    // The first item.
    const struct SparkloomEvent *items;
    // The number of items in `items`.
    size_t count;
} SparkloomEvents;

// A force that a game has added to a world.
typedef struct SparkloomForceId {
    // 0 for none.
    uint64_t id;
} SparkloomForceId;

// A force on the particles of every instance. Each kind uses only the fields that name it.
typedef struct SparkloomForce {
    // A `SparkloomForceKind`.
    uint32_t kind;
    // True to act on 3D effects, false to act on 2D effects.
    bool is_3d;
    // A vortex's or an attractor's centre.
    double position[3];
    // What a 3D vortex swirls around. All zeros means up.
    double axis[3];
    // A wind's velocity.
    double velocity[3];
    // A vortex's speed, an attractor's pull, how quickly particles take on a wind's velocity, or the speed of
    // turbulence.
    double strength;
    // The distance at which a vortex's strength is halved, how far an attractor reaches (0 for everywhere), or the
    // width of the largest eddies.
    double radius;
    // How much a vortex cancels a particle's own movement, from 0 to 1.
    double hold;
    // Particles that come this near an attractor die.
    double kill_radius;
    // How much a wind's speed rises and falls, as a fraction of that speed.
    double gust;
    // The time in which gusts or eddies repeat. At 0 they stand still.
    double period;
    // An attractor's `SparkloomFalloff`.
    uint32_t falloff;
    // The number of noise octaves, each finer than the last. 0 means 1.
    uint32_t octaves;
    // The names or tags of the emitters that the force acts on. With an empty list, it acts on all emitters.
    const SparkloomText *affects;
    // The number of items in `affects`.
    size_t affects_count;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[8];
} SparkloomForce;

// A collider that a game has added to a world.
typedef struct SparkloomColliderId {
    // 0 for none.
    uint64_t id;
} SparkloomColliderId;

// Something that the particles of every instance bounce off. Each kind uses only the fields that suit it.
typedef struct SparkloomCollider {
    // A `SparkloomColliderKind`.
    uint32_t kind;
    // True to act on 3D effects, false to act on 2D effects.
    bool is_3d;
    // Whether a circle or a box keeps particles in, instead of out.
    bool container;
    // Whether a particle dies where it touches.
    bool die;
    // A point on a plane, one end of a segment, the middle of a height field's base, or a centre.
    double position[3];
    // The direction that a plane faces. All zeros means up.
    double normal[3];
    // A segment's other end.
    double end[3];
    // A box's full size; a height field's width, its height where a sample is 1, and its depth; or in `size[0]` a
    // distance field's width.
    double size[3];
    // Rotates a box anticlockwise.
    double rotation;
    // A circle's radius, or half a segment's thickness.
    double radius;
    // The fraction of a particle's speed into the surface that it keeps after a bounce.
    double bounce;
    // How strongly the surface resists sliding.
    double friction;
    // The fraction of its lifetime that a particle loses at each hit.
    double life_loss;
    // The names or tags of the emitters whose particles collide with it. With an empty list, all particles do.
    const SparkloomText *affects;
    // The number of items in `affects`.
    size_t affects_count;
    // Whether a moving collider passes its speed to the particles that it hits. Otherwise it only pushes them out of
    // its way.
    bool gives_speed;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[7];
} SparkloomCollider;

// The numbers of a height or distance field, in the order of an image's pixels: along each row from the left, then
// row by row, then layer by layer. The first and last columns are at the two edges of the collider's width.
//
// - Heights are fractions of the collider's `size[1]`. In 2D there is one row. In 3D the first row is toward -z.
// - Distances are to the nearest solid, negative inside it, and count the space between two samples as 1. The
//   first row is at the top, and the first layer toward -z. With one layer, the solid is endless along z.
typedef struct SparkloomField {
    // One for each sample.
    const float *values;
    // The number of items in `values`.
    size_t value_count;
    // Samples in a row.
    size_t columns;
    // Rows in a layer. 0 means 1.
    size_t rows;
    // The number of layers. 0 means 1.
    size_t layers;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[4];
} SparkloomField;

// Pixels to upload, as they are, the first time that their id is seen.
typedef struct SparkloomTexture {
    // The key under which to cache the uploaded texture. A world numbers its textures from 0.
    uint32_t id;
    // The width, in pixels.
    uint32_t width;
    // The height, in pixels.
    uint32_t height;
    // Whether to sample the texture with nearest filtering, instead of linear.
    bool nearest;
    // Four bytes for each pixel, in rows from the top left.
    const uint8_t *rgba;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[2];
} SparkloomTexture;

// One vertex of a triangle, laid out as SDL 2's `SDL_Vertex` is.
typedef struct SparkloomVertex {
    // In pixels, right and down from the picture's top left.
    float position[2];
    // sRGB red, green and blue, and opacity, which multiply the texture.
    uint8_t color[4];
    // Right and down from the texture's top left, from 0 to 1.
    float uv[2];
} SparkloomVertex;

// One draw call: triangles with one texture and one blend. They may wind either way.
typedef struct SparkloomBatch {
    // Its texture.
    struct SparkloomTexture texture;
    // How it is blended.
    enum SparkloomBlend blend;
    // The batch's vertices.
    const struct SparkloomVertex *vertices;
    // The number of items in `vertices`.
    size_t vertex_count;
    // Three for each triangle, counted from `vertices`.
    const uint16_t *indices;
    // The number of items in `indices`.
    size_t index_count;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[4];
} SparkloomBatch;

// A list of batches. The list, and all that it points to, is valid until the world next returns batches.
typedef struct SparkloomBatches {
    // The first item.
    const struct SparkloomBatch *items;
    // The number of items in `items`.
    size_t count;
} SparkloomBatches;

// What a picture shows.
typedef struct SparkloomView {
    // The picture's width and height.
    float pixels[2];
    // The point of the world at its centre.
    float center[2];
    // How much of the world it shows. All zeros means `pixels`.
    float size[2];
    // Whether the two matrices, each column by column, are used instead of `center` and `size`.
    bool has_matrices;
    // A rotation and a translation, after which the camera looks along -z with +y up.
    float view_from_world[16];
    // The projection.
    float clip_from_view[16];
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[4];
} SparkloomView;

// A texture that draw calls read or draw into.
typedef struct SparkloomGpuTexture {
    // Recreate the texture whenever this number differs from the last that you saw for its id. Start from 0.
    uint64_t version;
    // What it is.
    enum SparkloomTextureKind kind;
    // The width, in pixels.
    uint32_t width;
    // The height, in pixels.
    uint32_t height;
    // Whether a target needs a depth buffer, of 24 bits or more.
    bool has_depth;
    // To be uploaded as they are, first row first. NULL for a target.
    const void *pixels;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[4];
} SparkloomGpuTexture;

// One input of the vertex shader.
typedef struct SparkloomAttribute {
    // Its name in GLSL.
    const char *name;
    // Its location in GLSL, and its TEXCOORD index in HLSL. It is below 16.
    uint32_t location;
    // How its numbers are stored.
    enum SparkloomNumberFormat format;
    // The number of components, from 1 to 4.
    uint32_t components;
    // Where it is in an item, in bytes.
    uint32_t offset;
} SparkloomAttribute;

// Vertices, instances or indices. They are the world's own, and have not been copied.
typedef struct SparkloomBuffer {
    // Upload the buffer whenever this number differs from the last that you saw for its id. Start from 0.
    uint64_t version;
    // What it holds.
    enum SparkloomBufferKind kind;
    // Whether it has an item for each instance, and not for each vertex.
    bool is_per_instance;
    // The first item.
    const void *items;
    // The number of items, which may be 0.
    size_t count;
    // The size of an item, in bytes.
    size_t stride;
    // What an item is made of, in order and with no gaps. Indices have none.
    const struct SparkloomAttribute *attributes;
    // The number of items in `attributes`.
    size_t attribute_count;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[4];
} SparkloomBuffer;

// A texture that a call reads.
typedef struct SparkloomBinding {
    // The shader's name for it.
    const char *name;
    // Its register in HLSL, which also makes a good texture unit. It is below 16.
    uint32_t slot;
    // Its id.
    uint32_t texture;
} SparkloomBinding;

// Indexed, instanced triangles. Draw them with face culling off.
typedef struct SparkloomDrawCall {
    // The key under which to cache the compiled shader. A world numbers its programs from 0.
    uint32_t program;
    // The lines that go before `sparkloom_shader`'s text to make that program.
    const char *defines;
    // The id of the texture that it draws into, with a viewport of all of it.
    uint32_t target;
    // Whether you must first copy your own target to your scene colour texture.
    bool copies_scene;
    // Whether its target is first cleared to zeros, and its depth to the far plane. Never true for your own target.
    bool clears;
    // How it is blended.
    enum SparkloomBlendMode blend;
    // What it does with depth.
    enum SparkloomDepthMode depth;
    // The ids of the buffers that its attributes are in. The first has an item for each vertex.
    const uint32_t *vertex_buffers;
    // The number of items in `vertex_buffers`.
    size_t vertex_buffer_count;
    // The id of the buffer that its indices are in.
    uint32_t index_buffer;
    // The first index that the call draws.
    uint32_t first_index;
    // The number of indices that the call draws.
    uint32_t index_count;
    // The first item that the call reads from each per-instance buffer.
    uint32_t first_instance;
    // How many instances it draws; at least 1.
    uint32_t instance_count;
    // The textures that it reads.
    const struct SparkloomBinding *bindings;
    // The number of items in `bindings`.
    size_t binding_count;
    // For the shader's `sparkloom_params`: vectors of four floats.
    const float *params;
    // How many vectors there are.
    size_t param_count;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[4];
} SparkloomDrawCall;

// Everything that you need to draw exactly what the editor shows. Bring the textures and buffers up to date, and then
// make the calls in order. The list, and all that it points to, is valid until the world's next draw list.
typedef struct SparkloomDrawList {
    // Every texture that the world has, by its id.
    const struct SparkloomGpuTexture *textures;
    // The number of items in `textures`.
    size_t texture_count;
    // Every buffer that the world has, by its id.
    const struct SparkloomBuffer *buffers;
    // The number of items in `buffers`.
    size_t buffer_count;
    // The draw calls.
    const struct SparkloomDrawCall *calls;
    // The number of items in `calls`.
    size_t call_count;
    // Whether the far plane has a depth of 0, and not of 1. That follows from your projection.
    bool has_reversed_depth;
    // What could not be drawn exactly on this target, as a sentence to log. NULL if nothing.
    const char *shortfall;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[4];
} SparkloomDrawList;

// What your game draws into, and what it can do with it.
typedef struct SparkloomTarget {
    // What it shows, with +y toward the top of the picture.
    struct SparkloomView view;
    // A 2D engine's transform: where the world's x axis, y axis and origin fall, each in pixels right and down from
    // the picture's top left.
    float transform[6];
    // Multiplies the sRGB colour and the opacity of every particle.
    float tint[4];
    // Whether `transform` is used instead of `view`, except for `view.pixels`.
    bool has_transform;
    // Whether `tint` is used.
    bool has_tint;
    // Whether its first row is the bottom of the picture, as is usual in OpenGL.
    bool is_bottom_up;
    // Whether the depth of `view.clip_from_view` runs from -1 to 1, as is usual in OpenGL, and not from 0 to 1.
    bool has_signed_depth;
    // Whether it blends linear light, as an sRGB or float format does, and not sRGB numbers.
    bool is_linear;
    // Whether 3D effects are tested against its depth buffer. They are then drawn straight into it, and their glow
    // and tone mapping are left to your own.
    bool has_depth_buffer;
    // Whether you can copy it to a texture when a call asks. Distortion needs that, and so do some blends.
    bool has_scene_color;
    // Whether you have the depth of your opaque scene in a texture. The scene then hides 3D particles, and soft
    // particles fade into it.
    bool has_scene_depth;
    // Reserved for later releases. Leave it zero.
    uint64_t reserved[4];
} SparkloomTarget;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// How this thread's latest call ended.
enum SparkloomStatus sparkloom_status(void);

// Why this thread's latest call failed; empty if it did not. It lasts until the thread's next
// call, other than this and `sparkloom_status`.
const char *sparkloom_error(void);

// The `SPARKLOOM_INTERFACE_VERSION` that the library was built with. The library works with every program built for
// that version or an earlier one. A library of version 1 lacks this function.
uint32_t sparkloom_interface_version(void);

// Makes an empty world, with no budget and at full quality.
struct SparkloomWorld sparkloom_world_new(void);

// Frees a world, everything in it, and all memory that its calls have returned.
bool sparkloom_world_free(struct SparkloomWorld world);

// Advances every instance by a frame's duration, in seconds.
bool sparkloom_update(struct SparkloomWorld world, double seconds);

// Sets the most seconds that one update plays, so that one slow frame does not cause another. The default is 0.1.
bool sparkloom_set_longest_frame(struct SparkloomWorld world,
                                 double seconds);

// Starts this many threads, which share the work on large emitters and on particles that collide with each other. The
// result is the same for any number. A new world has 1, which is the calling thread. A library that was built without
// the `threads` feature refuses any more.
bool sparkloom_set_threads(struct SparkloomWorld world,
                           size_t threads);

// Sets the limit on particles, or removes it if given NULL. Higher priorities are served first, and equal ones get
// equal shares of what they ask for.
bool sparkloom_set_budget(struct SparkloomWorld world,
                          const struct SparkloomBudget *budget);

// Thins effects for a weak device: at quality q, from 0 to 1, a fraction q of the particles spawn, and lifetimes are
// multiplied by (1 + q) / 2.
bool sparkloom_set_quality(struct SparkloomWorld world,
                           float quality);

// Sets a box outside which particles vanish, or removes it if given NULL. Set it each frame to the camera's view and a
// margin. An axis of no size is unbounded.
bool sparkloom_set_kill_bounds(struct SparkloomWorld world,
                               const struct SparkloomBounds *bounds);

// How many instances there are.
size_t sparkloom_instance_count(struct SparkloomWorld world);

// The number of live particles, which is what a budget counts.
size_t sparkloom_particle_count(struct SparkloomWorld world);

// Loads an effect file, with its images, models and nested effects. Effects are drawn in the order they were loaded or added.
struct SparkloomEffect sparkloom_load(struct SparkloomWorld world,
                                      SparkloomText path);

// Adds an effect from the bytes of its file. Give its images first, with `sparkloom_set_image`.
//
// # Safety
// `json` must point to `length` bytes.
struct SparkloomEffect sparkloom_add(struct SparkloomWorld world, const void *json, size_t length);

// Replaces an effect with the effect file in these bytes, also in the instances that are playing it. On failure the
// effect is unchanged.
//
// # Safety
// `json` must point to `length` bytes.
bool sparkloom_replace(struct SparkloomWorld world,
                       struct SparkloomEffect effect,
                       const void *json,
                       size_t length);

// Sets the image to use for a path, in effects that are added or replaced from now on.
//
// # Safety
// `rgba` must point to `width` × `height` pixels of four bytes: sRGB with straight alpha, in rows from the top left.
bool sparkloom_set_image(struct SparkloomWorld world,
                         SparkloomText path,
                         uint32_t width,
                         uint32_t height,
                         const uint8_t *rgba);

// Sets the model to use for a path, in effects that are added or replaced from now on. A model that has not been given
// is drawn as a placeholder, with a warning.
//
// # Safety
// `bytes` must point to `length` bytes: a GLB file, an OBJ file, or a glTF file that holds its own buffers.
bool sparkloom_set_model(struct SparkloomWorld world,
                         SparkloomText path,
                         const void *bytes,
                         size_t length);

// Removes an effect and all of its instances.
bool sparkloom_unload(struct SparkloomWorld world, struct SparkloomEffect effect);

// Finds the index of an effect's emitter, as particle ids give it. -1 on failure.
int32_t sparkloom_find_emitter(struct SparkloomWorld world,
                               struct SparkloomEffect effect,
                               SparkloomText name);

// The name of the cue with this index in an effect, or NULL on failure. The text lasts until the next call of this
// function on the world.
const char *sparkloom_cue_name(struct SparkloomWorld world,
                               struct SparkloomEffect effect,
                               uint64_t cue);

// Switches hot reload on: from now on, each update applies changes to loaded files, and to the files that they name.
// It fails in a library that was built without the `watch` feature.
bool sparkloom_watch(struct SparkloomWorld world);

// The next problem with a file, or NULL: a warning, or why a reload failed. After a failed reload, the effect plays on
// unchanged. The text lasts until the next call of this function on the world.
const char *sparkloom_reload_problem(struct SparkloomWorld world);

// The path of a file that the effect at `path` needs and that has not been given, or NULL when none is left: first
// the effect's own file, and then its images, models and nested effects, with theirs. Give each with
// `sparkloom_give_file`, and then call `sparkloom_load_given`.
//
// Paths are joined to the effect's folder with `/`, and have `.` and `..` resolved as far as they can be. An effect
// can name any path, so one may still be absolute, or begin with `..`. The text lasts until the next call of this
// function on the world.
const char *sparkloom_wanted_file(struct SparkloomWorld world,
                                  SparkloomText path);

// Gives the bytes of the file at `path`, which are copied. NULL says that there is no such file.
//
// # Safety
// Unless it is NULL, `bytes` must point to `length` bytes.
bool sparkloom_give_file(struct SparkloomWorld world, SparkloomText path, const void *bytes, size_t length);

// As `sparkloom_load`, from the files that have been given. They are then forgotten, even if it fails.
struct SparkloomEffect sparkloom_load_given(struct SparkloomWorld world, SparkloomText path);

// As `sparkloom_replace`, from the files that have been given. They are then forgotten, even if it fails.
bool sparkloom_replace_given(struct SparkloomWorld world, struct SparkloomEffect effect, SparkloomText path);

// Returns facts about an effect.
struct SparkloomEffectInfo sparkloom_effect_info(struct SparkloomWorld world, struct SparkloomEffect effect);

// The input with this index in an effect.
struct SparkloomInput sparkloom_input(struct SparkloomWorld world,
                                      struct SparkloomEffect effect,
                                      size_t index);

// Starts an instance, which is removed when it has finished. With NULL it starts at the origin.
struct SparkloomInstance sparkloom_spawn(struct SparkloomWorld world,
                                         struct SparkloomEffect effect,
                                         const struct SparkloomSpawn *spawn);

// The state of an instance.
struct SparkloomState sparkloom_state(struct SparkloomWorld world, struct SparkloomInstance instance);

// Moves, rotates and scales an instance during the next update. Particles spawn along the way.
bool sparkloom_move(struct SparkloomWorld world,
                    struct SparkloomInstance instance,
                    const struct SparkloomPose *pose);

// Teleports an instance. No particles spawn along the way.
bool sparkloom_teleport(struct SparkloomWorld world,
                        struct SparkloomInstance instance,
                        const struct SparkloomPose *pose);

// Keeps an instance moving at a velocity, until the next call of this or `sparkloom_move`.
bool sparkloom_set_velocity(struct SparkloomWorld world,
                            struct SparkloomInstance instance,
                            double x,
                            double y,
                            double z);

// Multiplies the sRGB colour and the opacity of every particle. Each is clamped from 0 to 1.
bool sparkloom_set_tint(struct SparkloomWorld world,
                        struct SparkloomInstance instance,
                        float red,
                        float green,
                        float blue,
                        float alpha);

// Sets whether an instance is mirrored left to right, about its own position.
bool sparkloom_set_mirrored(struct SparkloomWorld world, struct SparkloomInstance instance, bool mirrored);

// Sets how fast an instance plays, from 0 to 100: at 2 the effect takes half as long.
bool sparkloom_set_speed(struct SparkloomWorld world, struct SparkloomInstance instance, double speed);

// Pauses or resumes an instance. A paused instance is still drawn.
bool sparkloom_set_paused(struct SparkloomWorld world, struct SparkloomInstance instance, bool paused);

// Sets a number input, clamped to its `min` and `max`.
bool sparkloom_set_number(struct SparkloomWorld world,
                          struct SparkloomInstance instance,
                          SparkloomText name,
                          double value);

// Sets a colour input to 0xRRGGBB.
bool sparkloom_set_color(struct SparkloomWorld world,
                         struct SparkloomInstance instance,
                         SparkloomText name,
                         uint32_t rgb);

// Sets a point input to a position in the world.
bool sparkloom_set_point(struct SparkloomWorld world,
                         struct SparkloomInstance instance,
                         SparkloomText name,
                         double x,
                         double y,
                         double z);

// Switches one of the effect's own forces on or off.
bool sparkloom_switch_force(struct SparkloomWorld world,
                            struct SparkloomInstance instance,
                            SparkloomText name,
                            bool on);

// Plays the bursts and one-shot emitters again with new particles, in addition to the live particles.
bool sparkloom_burst_again(struct SparkloomWorld world, struct SparkloomInstance instance);

// Stops endless emission, and lets everything else play to its end.
bool sparkloom_stop(struct SparkloomWorld world, struct SparkloomInstance instance);

// Removes every particle at once, and emits no more. The instance finishes at the next update.
bool sparkloom_kill(struct SparkloomWorld world, struct SparkloomInstance instance);

// Removes an instance at once, with no event.
bool sparkloom_remove(struct SparkloomWorld world, struct SparkloomInstance instance);

// Emits one particle now, from the emitter with this name. The particle triggers its children, but no event reports
// its spawn. `launch` may be NULL.
struct SparkloomParticleId sparkloom_emit(struct SparkloomWorld world,
                                          struct SparkloomInstance instance,
                                          SparkloomText emitter,
                                          const struct SparkloomLaunch *launch);

// Removes one particle, without children or an event.
bool sparkloom_kill_particle(struct SparkloomWorld world,
                             struct SparkloomInstance instance,
                             struct SparkloomParticleId particle);

// One particle, if it shows.
struct SparkloomParticle sparkloom_particle(struct SparkloomWorld world,
                                            struct SparkloomInstance instance,
                                            struct SparkloomParticleId particle);

// The particles that an instance shows, in drawing order.
struct SparkloomParticles sparkloom_particles(struct SparkloomWorld world, struct SparkloomInstance instance);

// The particles of every emitter with this tag. The particles of other emitters are not read.
struct SparkloomParticles sparkloom_tagged(struct SparkloomWorld world, SparkloomText tag);

// What happened during the latest update.
struct SparkloomEvents sparkloom_events(struct SparkloomWorld world);

// Adds a force, in the world's coordinates.
struct SparkloomForceId sparkloom_add_force(struct SparkloomWorld world, const struct SparkloomForce *force);

// Sets a force's pose: the force as it was added is scaled and rotated about the origin, and then moved.
bool sparkloom_move_force(struct SparkloomWorld world,
                          struct SparkloomForceId force,
                          const struct SparkloomPose *pose);

// Removes a force.
bool sparkloom_remove_force(struct SparkloomWorld world, struct SparkloomForceId force);

// Adds a collider, in the world's coordinates.
struct SparkloomColliderId sparkloom_add_collider(struct SparkloomWorld world,
                                                  const struct SparkloomCollider *collider);

// Adds a height or distance field, in the world's coordinates. Its numbers are copied.
struct SparkloomColliderId sparkloom_add_field_collider(struct SparkloomWorld world,
                                                        const struct SparkloomCollider *collider,
                                                        const struct SparkloomField *field);

// Sets a collider's pose: the collider as it was added is scaled and rotated about the origin, and then moved.
bool sparkloom_move_collider(struct SparkloomWorld world,
                             struct SparkloomColliderId collider,
                             const struct SparkloomPose *pose);

// Removes a collider.
bool sparkloom_remove_collider(struct SparkloomWorld world, struct SparkloomColliderId collider);

// Everything that a view shows, in drawing order. Each material is approximated by a plain sprite.
struct SparkloomBatches sparkloom_draw(struct SparkloomWorld world, const struct SparkloomView *view);

// Draws only these instances, in this order, so that they can go between your own sprites. Instances that are gone are
// skipped.
//
// # Safety
// `instances` must point to `count` handles.
struct SparkloomBatches sparkloom_draw_instances(struct SparkloomWorld world,
                                                 const struct SparkloomView *view,
                                                 const struct SparkloomInstance *instances,
                                                 size_t count);

// Sets the most vertices in a batch, clamped from 4 to 65535. A batch has at most three times as many indices.
bool sparkloom_set_batch_limit(struct SparkloomWorld world,
                               size_t vertices);

// Whether a texture may be drawn again. After its effects have been unloaded or changed, and the
// next draw, it will not be, and its upload can be freed.
bool sparkloom_keeps_texture(struct SparkloomWorld world, uint32_t id);

// The text of the shader in a `SparkloomLanguage`, or NULL on failure. Its first lines say how to compile it. It lasts
// as long as the program.
const char *sparkloom_shader(uint32_t language);

// Everything that a target shows. Effects are in the order they were loaded or added.
struct SparkloomDrawList sparkloom_draw_list(struct SparkloomWorld world,
                                             const struct SparkloomTarget *target);

// Draws only these instances, in this order, so that they can go between your own sprites. Instances that are gone are
// skipped.
//
// # Safety
// `instances` must point to `count` handles.
struct SparkloomDrawList sparkloom_draw_list_instances(struct SparkloomWorld world,
                                                       const struct SparkloomTarget *target,
                                                       const struct SparkloomInstance *instances,
                                                       size_t count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SPARKLOOM_H */
