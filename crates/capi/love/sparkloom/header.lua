-- Generated from crates/capi/src by `cargo xtask generate`.

return { version = 2, declarations = [[
typedef enum SparkloomStatus {
    SPARKLOOM_STATUS_OK,
    SPARKLOOM_STATUS_STALE,
    SPARKLOOM_STATUS_BAD_ARGUMENT,
    SPARKLOOM_STATUS_BAD_FILE,
    SPARKLOOM_STATUS_BUG,
} SparkloomStatus;

typedef enum SparkloomInputKind {
    SPARKLOOM_INPUT_KIND_NUMBER,
    SPARKLOOM_INPUT_KIND_COLOR,
    SPARKLOOM_INPUT_KIND_POINT,
} SparkloomInputKind;

typedef enum SparkloomEventKind {
    SPARKLOOM_EVENT_KIND_BIRTH,
    SPARKLOOM_EVENT_KIND_HIT,
    SPARKLOOM_EVENT_KIND_DEATH,
    SPARKLOOM_EVENT_KIND_FINISH,
    SPARKLOOM_EVENT_KIND_RELOAD,
    SPARKLOOM_EVENT_KIND_CUE,
} SparkloomEventKind;

typedef enum SparkloomBlend {
    SPARKLOOM_BLEND_ALPHA,
    SPARKLOOM_BLEND_ADD,
    SPARKLOOM_BLEND_PREMULTIPLIED,
    SPARKLOOM_BLEND_MULTIPLY,
    SPARKLOOM_BLEND_SCREEN,
    SPARKLOOM_BLEND_SUBTRACT,
} SparkloomBlend;

typedef enum SparkloomTextureKind {
    SPARKLOOM_TEXTURE_KIND_NONE,
    SPARKLOOM_TEXTURE_KIND_IMAGE,
    SPARKLOOM_TEXTURE_KIND_TABLE,
    SPARKLOOM_TEXTURE_KIND_BYTE_TARGET,
    SPARKLOOM_TEXTURE_KIND_HALF_FLOAT_TARGET,
} SparkloomTextureKind;

typedef enum SparkloomBufferKind {
    SPARKLOOM_BUFFER_KIND_INSTANCES,
    SPARKLOOM_BUFFER_KIND_DEPTHS,
    SPARKLOOM_BUFFER_KIND_INSTANCE_DATA,
    SPARKLOOM_BUFFER_KIND_STRIP_VERTICES,
    SPARKLOOM_BUFFER_KIND_STRIP_DATA,
    SPARKLOOM_BUFFER_KIND_STRIP_INDICES,
    SPARKLOOM_BUFFER_KIND_MODEL_VERTICES,
    SPARKLOOM_BUFFER_KIND_MODEL_INDICES,
} SparkloomBufferKind;

typedef enum SparkloomNumberFormat {
    SPARKLOOM_NUMBER_FORMAT_FLOAT32,
    SPARKLOOM_NUMBER_FORMAT_UNORM8,
    SPARKLOOM_NUMBER_FORMAT_UNORM16,
} SparkloomNumberFormat;

typedef enum SparkloomBlendMode {
    SPARKLOOM_BLEND_MODE_OVER,
    SPARKLOOM_BLEND_MODE_MULTIPLY,
    SPARKLOOM_BLEND_MODE_SCREEN,
    SPARKLOOM_BLEND_MODE_SUBTRACT,
    SPARKLOOM_BLEND_MODE_OVER_COLOR,
    SPARKLOOM_BLEND_MODE_REPLACE,
    SPARKLOOM_BLEND_MODE_REPLACE_ALPHA,
} SparkloomBlendMode;

typedef enum SparkloomDepthMode {
    SPARKLOOM_DEPTH_MODE_IGNORE,
    SPARKLOOM_DEPTH_MODE_TEST,
    SPARKLOOM_DEPTH_MODE_TEST_AND_WRITE,
} SparkloomDepthMode;

typedef enum SparkloomColliderKind {
    SPARKLOOM_COLLIDER_KIND_PLANE,
    SPARKLOOM_COLLIDER_KIND_SEGMENT,
    SPARKLOOM_COLLIDER_KIND_CIRCLE,
    SPARKLOOM_COLLIDER_KIND_BOX,
    SPARKLOOM_COLLIDER_KIND_HEIGHT_FIELD,
    SPARKLOOM_COLLIDER_KIND_DISTANCE_FIELD,
} SparkloomColliderKind;

typedef enum SparkloomFalloff {
    SPARKLOOM_FALLOFF_NONE,
    SPARKLOOM_FALLOFF_LINEAR,
    SPARKLOOM_FALLOFF_INVERSE_SQUARE,
} SparkloomFalloff;

typedef enum SparkloomForceKind {
    SPARKLOOM_FORCE_KIND_VORTEX,
    SPARKLOOM_FORCE_KIND_ATTRACTOR,
    SPARKLOOM_FORCE_KIND_WIND,
    SPARKLOOM_FORCE_KIND_TURBULENCE,
} SparkloomForceKind;

typedef enum SparkloomLanguage {
    SPARKLOOM_LANGUAGE_GLSL,
    SPARKLOOM_LANGUAGE_GLSL_ES,
    SPARKLOOM_LANGUAGE_HLSL,
    SPARKLOOM_LANGUAGE_LOVE,
} SparkloomLanguage;

typedef enum SparkloomOwnTexture {
    SPARKLOOM_OWN_TEXTURE_SCENE_COLOR,
    SPARKLOOM_OWN_TEXTURE_SCENE_DEPTH,
} SparkloomOwnTexture;

typedef struct SparkloomWorld {
    uint64_t id;
} SparkloomWorld;

typedef struct SparkloomEasing {
    float fullness;
    float births;
} SparkloomEasing;

typedef struct SparkloomBudget {
    size_t particles;
    const struct SparkloomEasing *easing;
    size_t easing_count;
    bool hard;
    uint64_t reserved[4];
} SparkloomBudget;

typedef struct SparkloomBounds {
    float min[3];
    float max[3];
} SparkloomBounds;

typedef struct SparkloomEffect {
    uint64_t id;
} SparkloomEffect;

typedef const char *SparkloomText;

typedef struct SparkloomEffectInfo {
    size_t input_count;
    size_t cue_count;
    bool exists;
    bool is_3d;
    uint64_t reserved[8];
} SparkloomEffectInfo;

typedef struct SparkloomInput {
    const char *name;
    enum SparkloomInputKind kind;
    uint64_t reserved[6];
} SparkloomInput;

typedef struct SparkloomInstance {
    uint64_t id;
} SparkloomInstance;

typedef struct SparkloomPose {
    double position[3];
    double rotation;
    double tilt;
    double yaw;
    double scale;
    uint64_t reserved[3];
} SparkloomPose;

typedef struct SparkloomSpawn {
    struct SparkloomPose pose;
    int32_t priority;
    uint32_t seed;
    bool has_seed;
    bool events;
    bool keep;
    uint64_t reserved[4];
} SparkloomSpawn;

typedef struct SparkloomState {
    struct SparkloomPose pose;
    double time;
    size_t particles;
    uint64_t dropped;
    bool exists;
    bool finished;
    uint64_t reserved[4];
} SparkloomState;

typedef struct SparkloomParticleId {
    uint64_t id;
    size_t emitter;
} SparkloomParticleId;

typedef struct SparkloomLaunch {
    float position[3];
    float velocity[3];
    uint32_t seed;
    float size_scale;
    float life_scale;
    bool has_position;
    bool has_velocity;
    bool has_seed;
    uint64_t reserved[4];
} SparkloomLaunch;

typedef struct SparkloomParticle {
    struct SparkloomInstance instance;
    struct SparkloomParticleId id;
    float age;
    float life;
    float position[3];
    float velocity[3];
    float size[2];
    float rotation;
    float color[4];
    float intensity;
    uint64_t reserved[2];
} SparkloomParticle;

typedef struct SparkloomParticles {
    const struct SparkloomParticle *items;
    size_t count;
} SparkloomParticles;

typedef struct SparkloomEvent {
    enum SparkloomEventKind kind;
    struct SparkloomInstance instance;
    struct SparkloomEffect effect;
    struct SparkloomParticleId particle;
    float position[3];
    float velocity[3];
    uint64_t cue;
    uint64_t reserved[3];
} SparkloomEvent;

typedef struct SparkloomEvents {
    const struct SparkloomEvent *items;
    size_t count;
} SparkloomEvents;

typedef struct SparkloomForceId {
    uint64_t id;
} SparkloomForceId;

typedef struct SparkloomForce {
    uint32_t kind;
    bool is_3d;
    double position[3];
    double axis[3];
    double velocity[3];
    double strength;
    double radius;
    double hold;
    double kill_radius;
    double gust;
    double period;
    uint32_t falloff;
    uint32_t octaves;
    const SparkloomText *affects;
    size_t affects_count;
    uint64_t reserved[8];
} SparkloomForce;

typedef struct SparkloomColliderId {
    uint64_t id;
} SparkloomColliderId;

typedef struct SparkloomCollider {
    uint32_t kind;
    bool is_3d;
    bool container;
    bool die;
    double position[3];
    double normal[3];
    double end[3];
    double size[3];
    double rotation;
    double radius;
    double bounce;
    double friction;
    double life_loss;
    const SparkloomText *affects;
    size_t affects_count;
    bool gives_speed;
    uint64_t reserved[7];
} SparkloomCollider;

typedef struct SparkloomField {
    const float *values;
    size_t value_count;
    size_t columns;
    size_t rows;
    size_t layers;
    uint64_t reserved[4];
} SparkloomField;

typedef struct SparkloomTexture {
    uint32_t id;
    uint32_t width;
    uint32_t height;
    bool nearest;
    const uint8_t *rgba;
    uint64_t reserved[2];
} SparkloomTexture;

typedef struct SparkloomVertex {
    float position[2];
    uint8_t color[4];
    float uv[2];
} SparkloomVertex;

typedef struct SparkloomBatch {
    struct SparkloomTexture texture;
    enum SparkloomBlend blend;
    const struct SparkloomVertex *vertices;
    size_t vertex_count;
    const uint16_t *indices;
    size_t index_count;
    uint64_t reserved[4];
} SparkloomBatch;

typedef struct SparkloomBatches {
    const struct SparkloomBatch *items;
    size_t count;
} SparkloomBatches;

typedef struct SparkloomView {
    float pixels[2];
    float center[2];
    float size[2];
    bool has_matrices;
    float view_from_world[16];
    float clip_from_view[16];
    uint64_t reserved[4];
} SparkloomView;

typedef struct SparkloomGpuTexture {
    uint64_t version;
    enum SparkloomTextureKind kind;
    uint32_t width;
    uint32_t height;
    bool has_depth;
    const void *pixels;
    uint64_t reserved[4];
} SparkloomGpuTexture;

typedef struct SparkloomAttribute {
    const char *name;
    uint32_t location;
    enum SparkloomNumberFormat format;
    uint32_t components;
    uint32_t offset;
} SparkloomAttribute;

typedef struct SparkloomBuffer {
    uint64_t version;
    enum SparkloomBufferKind kind;
    bool is_per_instance;
    const void *items;
    size_t count;
    size_t stride;
    const struct SparkloomAttribute *attributes;
    size_t attribute_count;
    uint64_t reserved[4];
} SparkloomBuffer;

typedef struct SparkloomBinding {
    const char *name;
    uint32_t slot;
    uint32_t texture;
} SparkloomBinding;

typedef struct SparkloomDrawCall {
    uint32_t program;
    const char *defines;
    uint32_t target;
    bool copies_scene;
    bool clears;
    enum SparkloomBlendMode blend;
    enum SparkloomDepthMode depth;
    const uint32_t *vertex_buffers;
    size_t vertex_buffer_count;
    uint32_t index_buffer;
    uint32_t first_index;
    uint32_t index_count;
    uint32_t first_instance;
    uint32_t instance_count;
    const struct SparkloomBinding *bindings;
    size_t binding_count;
    const float *params;
    size_t param_count;
    uint64_t reserved[4];
} SparkloomDrawCall;

typedef struct SparkloomDrawList {
    const struct SparkloomGpuTexture *textures;
    size_t texture_count;
    const struct SparkloomBuffer *buffers;
    size_t buffer_count;
    const struct SparkloomDrawCall *calls;
    size_t call_count;
    bool has_reversed_depth;
    const char *shortfall;
    uint64_t reserved[4];
} SparkloomDrawList;

typedef struct SparkloomTarget {
    struct SparkloomView view;
    float transform[6];
    float tint[4];
    bool has_transform;
    bool has_tint;
    bool is_bottom_up;
    bool has_signed_depth;
    bool is_linear;
    bool has_depth_buffer;
    bool has_scene_color;
    bool has_scene_depth;
    uint64_t reserved[4];
} SparkloomTarget;

enum SparkloomStatus sparkloom_status(void);

const char *sparkloom_error(void);

uint32_t sparkloom_interface_version(void);

struct SparkloomWorld sparkloom_world_new(void);

bool sparkloom_world_free(struct SparkloomWorld world);

bool sparkloom_update(struct SparkloomWorld world, double seconds);

bool sparkloom_set_longest_frame(struct SparkloomWorld world, double seconds);

bool sparkloom_set_threads(struct SparkloomWorld world, size_t threads);

bool sparkloom_set_budget(struct SparkloomWorld world, const struct SparkloomBudget *budget);

bool sparkloom_set_quality(struct SparkloomWorld world, float quality);

bool sparkloom_set_kill_bounds(struct SparkloomWorld world, const struct SparkloomBounds *bounds);

size_t sparkloom_instance_count(struct SparkloomWorld world);

size_t sparkloom_particle_count(struct SparkloomWorld world);

struct SparkloomEffect sparkloom_load(struct SparkloomWorld world, SparkloomText path);

struct SparkloomEffect sparkloom_add(struct SparkloomWorld world, const void *json, size_t length);

bool sparkloom_replace(struct SparkloomWorld world,
                       struct SparkloomEffect effect,
                       const void *json,
                       size_t length);

bool sparkloom_set_image(struct SparkloomWorld world,
                         SparkloomText path,
                         uint32_t width,
                         uint32_t height,
                         const uint8_t *rgba);

bool sparkloom_set_model(struct SparkloomWorld world, SparkloomText path, const void *bytes, size_t length);

bool sparkloom_unload(struct SparkloomWorld world, struct SparkloomEffect effect);

int32_t sparkloom_find_emitter(struct SparkloomWorld world,
                               struct SparkloomEffect effect,
                               SparkloomText name);

const char *sparkloom_cue_name(struct SparkloomWorld world, struct SparkloomEffect effect, uint64_t cue);

bool sparkloom_watch(struct SparkloomWorld world);

const char *sparkloom_reload_problem(struct SparkloomWorld world);

const char *sparkloom_wanted_file(struct SparkloomWorld world, SparkloomText path);

bool sparkloom_give_file(struct SparkloomWorld world, SparkloomText path, const void *bytes, size_t length);

struct SparkloomEffect sparkloom_load_given(struct SparkloomWorld world, SparkloomText path);

bool sparkloom_replace_given(struct SparkloomWorld world, struct SparkloomEffect effect, SparkloomText path);

struct SparkloomEffectInfo sparkloom_effect_info(struct SparkloomWorld world, struct SparkloomEffect effect);

struct SparkloomInput sparkloom_input(struct SparkloomWorld world,
                                      struct SparkloomEffect effect,
                                      size_t index);

struct SparkloomInstance sparkloom_spawn(struct SparkloomWorld world,
                                         struct SparkloomEffect effect,
                                         const struct SparkloomSpawn *spawn);

struct SparkloomState sparkloom_state(struct SparkloomWorld world, struct SparkloomInstance instance);

bool sparkloom_move(struct SparkloomWorld world,
                    struct SparkloomInstance instance,
                    const struct SparkloomPose *pose);

bool sparkloom_teleport(struct SparkloomWorld world,
                        struct SparkloomInstance instance,
                        const struct SparkloomPose *pose);

bool sparkloom_set_velocity(struct SparkloomWorld world,
                            struct SparkloomInstance instance,
                            double x,
                            double y,
                            double z);

bool sparkloom_set_tint(struct SparkloomWorld world,
                        struct SparkloomInstance instance,
                        float red,
                        float green,
                        float blue,
                        float alpha);

bool sparkloom_set_mirrored(struct SparkloomWorld world, struct SparkloomInstance instance, bool mirrored);

bool sparkloom_set_speed(struct SparkloomWorld world, struct SparkloomInstance instance, double speed);

bool sparkloom_set_paused(struct SparkloomWorld world, struct SparkloomInstance instance, bool paused);

bool sparkloom_set_number(struct SparkloomWorld world,
                          struct SparkloomInstance instance,
                          SparkloomText name,
                          double value);

bool sparkloom_set_color(struct SparkloomWorld world,
                         struct SparkloomInstance instance,
                         SparkloomText name,
                         uint32_t rgb);

bool sparkloom_set_point(struct SparkloomWorld world,
                         struct SparkloomInstance instance,
                         SparkloomText name,
                         double x,
                         double y,
                         double z);

bool sparkloom_switch_force(struct SparkloomWorld world,
                            struct SparkloomInstance instance,
                            SparkloomText name,
                            bool on);

bool sparkloom_burst_again(struct SparkloomWorld world, struct SparkloomInstance instance);

bool sparkloom_stop(struct SparkloomWorld world, struct SparkloomInstance instance);

bool sparkloom_kill(struct SparkloomWorld world, struct SparkloomInstance instance);

bool sparkloom_remove(struct SparkloomWorld world, struct SparkloomInstance instance);

struct SparkloomParticleId sparkloom_emit(struct SparkloomWorld world,
                                          struct SparkloomInstance instance,
                                          SparkloomText emitter,
                                          const struct SparkloomLaunch *launch);

bool sparkloom_kill_particle(struct SparkloomWorld world,
                             struct SparkloomInstance instance,
                             struct SparkloomParticleId particle);

struct SparkloomParticle sparkloom_particle(struct SparkloomWorld world,
                                            struct SparkloomInstance instance,
                                            struct SparkloomParticleId particle);

struct SparkloomParticles sparkloom_particles(struct SparkloomWorld world, struct SparkloomInstance instance);

struct SparkloomParticles sparkloom_tagged(struct SparkloomWorld world, SparkloomText tag);

struct SparkloomEvents sparkloom_events(struct SparkloomWorld world);

struct SparkloomForceId sparkloom_add_force(struct SparkloomWorld world, const struct SparkloomForce *force);

bool sparkloom_move_force(struct SparkloomWorld world,
                          struct SparkloomForceId force,
                          const struct SparkloomPose *pose);

bool sparkloom_remove_force(struct SparkloomWorld world, struct SparkloomForceId force);

struct SparkloomColliderId sparkloom_add_collider(struct SparkloomWorld world,
                                                  const struct SparkloomCollider *collider);

struct SparkloomColliderId sparkloom_add_field_collider(struct SparkloomWorld world,
                                                        const struct SparkloomCollider *collider,
                                                        const struct SparkloomField *field);

bool sparkloom_move_collider(struct SparkloomWorld world,
                             struct SparkloomColliderId collider,
                             const struct SparkloomPose *pose);

bool sparkloom_remove_collider(struct SparkloomWorld world, struct SparkloomColliderId collider);

struct SparkloomBatches sparkloom_draw(struct SparkloomWorld world, const struct SparkloomView *view);

struct SparkloomBatches sparkloom_draw_instances(struct SparkloomWorld world,
                                                 const struct SparkloomView *view,
                                                 const struct SparkloomInstance *instances,
                                                 size_t count);

bool sparkloom_set_batch_limit(struct SparkloomWorld world, size_t vertices);

bool sparkloom_keeps_texture(struct SparkloomWorld world, uint32_t id);

const char *sparkloom_shader(uint32_t language);

struct SparkloomDrawList sparkloom_draw_list(struct SparkloomWorld world,
                                             const struct SparkloomTarget *target);

struct SparkloomDrawList sparkloom_draw_list_instances(struct SparkloomWorld world,
                                                       const struct SparkloomTarget *target,
                                                       const struct SparkloomInstance *instances,
                                                       size_t count);
]] }
