// Generated from the effect file's schema by `cargo xtask generate`.

export type Force =
  | {
      /** Swirls particles round a point, without changing their velocity. */
      type: "vortex";
      /** The point that particles swirl round. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** The direction of the line that particles swirl round. 3D only. Default: [0,1,0]. */
      axis?: readonly number[];
      /** How fast it swirls, in radians a tick at the centre. Positive is anticlockwise. Default: 10. */
      speed?: number;
      /** The square of the distance at which its hold has halved. In px² or m². Default: 50. */
      scale?: number;
      /** How much it cancels a particle's own movement. 1 traps particles on a ring. Default: 0. */
      hold?: number;
      /** The emitters that it acts on. Absent, all of them. */
      affects?: readonly string[];
    }
  | {
      /** Pulls particles toward a point, or pushes them away. */
      type: "attractor";
      /** The point that particles are pulled toward. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** How hard it pulls particles in. A negative one pushes them away. In px/s² or m/s². Default: 300. */
      strength?: number;
      /** How far it reaches. Absent, the pull is the same everywhere. In px or m. */
      radius?: number;
      /** How it weakens toward its radius. Default: "none". */
      falloff?: "none" | "linear" | "inverse-square";
      /** Particles that come this near die. In px or m. Default: 0. */
      kill_radius?: number;
      /** The emitters that it acts on. Absent, all of them. Default: [""]. */
      affects?: readonly string[];
    }
  | {
      /** Brings particles up to the speed of the air. */
      type: "wind";
      /** Which way the air moves, and how fast. In px/s or m/s. Default: [60,0]. */
      velocity?: readonly number[];
      /** How quickly particles take on the air's velocity. In /s. Default: 1. */
      grip?: number;
      /** How much the air's speed rises and falls, as a share of it. Default: 0. */
      gust?: number;
      /** The time in which the gusts repeat. At 0 they stand still. In s. Default: 4. */
      period?: number;
      /** The emitters that it acts on. Absent, all of them. Default: ["",""]. */
      affects?: readonly string[];
    }
  | {
      /** Carries particles on eddies of curl noise, which never bunches them up. */
      type: "turbulence";
      /** The typical speed of the eddies. In px/s or m/s. Default: 40. */
      strength?: number;
      /** The width of the largest eddies. In px or m. Default: 60. */
      size?: number;
      /** The time in which the eddies change and return. At 0 they stand still. In s. Default: 4. */
      period?: number;
      /** How many layers of ever finer eddies there are. More add detail, and cost more. Default: 1. */
      octaves?: number;
      /** The emitters that it acts on. Absent, all of them. Default: ["","",""]. */
      affects?: readonly string[];
    };

export type Collider =
  | {
      /** An endless floor or wall, solid behind. */
      type: "plane";
      /** Any point on the plane: for a floor, its y is the floor's height. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** The way that it faces, which is the side that particles stay on. Default: [0,1]. */
      normal?: readonly number[];
      /** The share of speed into the surface that is kept. Default: 0.5. */
      bounce?: number;
      /** How strongly it resists sliding: speed along the surface is lost in this proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The share of its life that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether a particle dies where it touches. Default: false. */
      die?: boolean;
      /** Whether it strikes particles as it moves, like a bat. Otherwise it only pushes them out of its way. Default: false. */
      gives_speed?: boolean;
      /** The emitters that it stops. Absent, all of them. */
      affects?: readonly string[];
    }
  | {
      /** A line between two points, which stops particles from both sides; in 3D, a rod. */
      type: "segment";
      /** Where one end of the wall is. In px or m. Default: [-100,0]. */
      from?: readonly number[];
      /** Where the other end of the wall is. In px or m. Default: [100,0]. */
      to?: readonly number[];
      /** Half its thickness, which also rounds its ends. In px or m. Default: 0. */
      radius?: number;
      /** The share of speed into the surface that is kept. Default: 0.5. */
      bounce?: number;
      /** How strongly it resists sliding: speed along the surface is lost in this proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The share of its life that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether a particle dies where it touches. Default: false. */
      die?: boolean;
      /** Whether it strikes particles as it moves, like a bat. Otherwise it only pushes them out of its way. Default: false. */
      gives_speed?: boolean;
      /** The emitters that it stops. Absent, all of them. Default: [""]. */
      affects?: readonly string[];
    }
  | {
      /** A disc; in 3D, a ball. */
      type: "circle";
      /** Where the centre of the round obstacle is. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** How far from the centre particles strike it. In px or m. Default: 50. */
      radius?: number;
      /** Whether it keeps particles in, instead of out. Default: false. */
      container?: boolean;
      /** The share of speed into the surface that is kept. Default: 0.5. */
      bounce?: number;
      /** How strongly it resists sliding: speed along the surface is lost in this proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The share of its life that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether a particle dies where it touches. Default: false. */
      die?: boolean;
      /** Whether it strikes particles as it moves, like a bat. Otherwise it only pushes them out of its way. Default: false. */
      gives_speed?: boolean;
      /** The emitters that it stops. Absent, all of them. Default: ["",""]. */
      affects?: readonly string[];
    }
  | {
      /** A ball; in 2D, a disc. */
      type: "sphere";
      /** Where the centre of the round obstacle is. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** How far from the centre particles strike it. In px or m. Default: 50. */
      radius?: number;
      /** Whether it keeps particles in, instead of out. Default: false. */
      container?: boolean;
      /** The share of speed into the surface that is kept. Default: 0.5. */
      bounce?: number;
      /** How strongly it resists sliding: speed along the surface is lost in this proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The share of its life that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether a particle dies where it touches. Default: false. */
      die?: boolean;
      /** Whether it strikes particles as it moves, like a bat. Otherwise it only pushes them out of its way. Default: false. */
      gives_speed?: boolean;
      /** The emitters that it stops. Absent, all of them. Default: ["","",""]. */
      affects?: readonly string[];
    }
  | {
      /** A rectangle, or in 3D a box. */
      type: "box";
      /** Where the centre of the box is. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** The box's full size, from side to side. In px or m. Default: [100,100]. */
      size?: readonly number[];
      /** Turns the box anticlockwise, to make a ramp. In °. Default: 0. */
      rotation?: number;
      /** Whether it keeps particles in, instead of out. Default: false. */
      container?: boolean;
      /** The share of speed into the surface that is kept. Default: 0.5. */
      bounce?: number;
      /** How strongly it resists sliding: speed along the surface is lost in this proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The share of its life that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether a particle dies where it touches. Default: false. */
      die?: boolean;
      /** Whether it strikes particles as it moves, like a bat. Otherwise it only pushes them out of its way. Default: false. */
      gives_speed?: boolean;
      /** The emitters that it stops. Absent, all of them. Default: ["","","",""]. */
      affects?: readonly string[];
    }
  | {
      /** Ground whose height an image gives, solid below. Beyond the image its edges run on. */
      type: "height-field";
      /** The middle of its base, where the height is 0. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** Its width, the height of white, and in 3D its depth. In px or m. Default: [400,100]. */
      size?: readonly number[];
      /** The share of speed into the surface that is kept. Default: 0.5. */
      bounce?: number;
      /** How strongly it resists sliding: speed along the surface is lost in this proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The share of its life that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether a particle dies where it touches. Default: false. */
      die?: boolean;
      /** Whether it strikes particles as it moves, like a bat. Otherwise it only pushes them out of its way. Default: false. */
      gives_speed?: boolean;
      /** The emitters that it stops. Absent, all of them. Default: ["","","","",""]. */
      affects?: readonly string[];
    }
  | {
      /** The opaque parts of an image, such as a level's; in 3D, endless along z. */
      type: "distance-field";
      /** The middle of the image. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** The image's full width; its height follows. In px or m. Default: 200. */
      width?: number;
      /** The share of speed into the surface that is kept. Default: 0.5. */
      bounce?: number;
      /** How strongly it resists sliding: speed along the surface is lost in this proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The share of its life that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether a particle dies where it touches. Default: false. */
      die?: boolean;
      /** Whether it strikes particles as it moves, like a bat. Otherwise it only pushes them out of its way. Default: false. */
      gives_speed?: boolean;
      /** The emitters that it stops. Absent, all of them. Default: ["","","","","",""]. */
      affects?: readonly string[];
    };
