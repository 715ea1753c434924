// Generated from the effect file's schema by `cargo xtask generate`.

export type Force =
  | {
      /** Swirls particles around a point, without changing their velocity. */
      type: "vortex";
      /** The point that particles swirl around. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** The direction of the axis that particles swirl around. 3D only. Default: [0,1,0]. */
      axis?: readonly number[];
      /** How fast particles swirl, in radians per tick at the centre. Positive is anticlockwise. Default: 10. */
      speed?: number;
      /** How far the vortex reaches: the square of the distance at which it has half its strength. In px² or m². Default: 50. */
      scale?: number;
      /** How much the vortex cancels a particle's own movement. At 1, particles are trapped on a ring. Default: 0. */
      hold?: number;
      /** The emitters that the force acts on. If unset, all of them. */
      affects?: readonly string[];
    }
  | {
      /** Pulls particles toward a point, or pushes them away. */
      type: "attractor";
      /** The point that particles are pulled toward. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** How strongly particles are pulled in. A negative value pushes them away. In px/s² or m/s². Default: 300. */
      strength?: number;
      /** How far the pull reaches. If unset, the pull is the same everywhere. In px or m. */
      radius?: number;
      /** How the pull weakens with distance. Default: "none". */
      falloff?: "none" | "linear" | "inverse-square";
      /** Particles die when they come within this distance of the attractor. In px or m. Default: 0. */
      kill_radius?: number;
      /** The emitters that the force acts on. If unset, all of them. */
      affects?: readonly string[];
    }
  | {
      /** Pushes particles until they move at the wind's velocity. */
      type: "wind";
      /** The wind's direction and speed. In px/s or m/s. Default: [60,0]. */
      velocity?: readonly number[];
      /** How quickly particles reach the wind's velocity. In /s. Default: 1. */
      grip?: number;
      /** How much the wind's speed rises and falls, as a fraction of that speed. Default: 0. */
      gust?: number;
      /** The time after which the gusts repeat. At 0 the gusts do not change. In s. Default: 4. */
      period?: number;
      /** The emitters that the force acts on. If unset, all of them. */
      affects?: readonly string[];
    }
  | {
      /** Moves particles along swirls of curl noise, without bunching them up. */
      type: "turbulence";
      /** How fast the turbulence typically moves particles. In px/s or m/s. Default: 40. */
      strength?: number;
      /** The width of the largest swirls. In px or m. Default: 60. */
      size?: number;
      /** The time after which the changing swirls repeat. At 0 the swirls do not change. In s. Default: 4. */
      period?: number;
      /** The number of noise layers, each finer than the last. More layers add detail, and take longer to simulate. Default: 1. */
      octaves?: number;
      /** The emitters that the force acts on. If unset, all of them. */
      affects?: readonly string[];
    };

export type Collider =
  | {
      /** An infinite floor or wall. Everything behind it is solid. */
      type: "plane";
      /** Any point on the plane: for a floor, its y is the floor's height. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** The direction that the plane faces. Particles stay on this side. Default: [0,1]. */
      normal?: readonly number[];
      /** How much particles bounce: the fraction of their speed into the surface that they keep. Default: 0.5. */
      bounce?: number;
      /** How strongly the surface resists sliding. Particles lose speed along it in proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The fraction of its lifetime that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether particles die when they touch the collider. Default: false. */
      die?: boolean;
      /** Whether a moving collider knocks particles away, like a bat. Otherwise it only pushes them aside. Default: false. */
      gives_speed?: boolean;
      /** The emitters whose particles hit this collider. If unset, all of them. */
      affects?: readonly string[];
    }
  | {
      /** A line between two points, which stops particles from both sides; in 3D, a rod. */
      type: "segment";
      /** The position of one end of the segment. In px or m. Default: [-100,0]. */
      from?: readonly number[];
      /** The position of the other end of the segment. In px or m. Default: [100,0]. */
      to?: readonly number[];
      /** Half the segment's thickness. Its ends are rounded by the same radius. In px or m. Default: 0. */
      radius?: number;
      /** How much particles bounce: the fraction of their speed into the surface that they keep. Default: 0.5. */
      bounce?: number;
      /** How strongly the surface resists sliding. Particles lose speed along it in proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The fraction of its lifetime that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether particles die when they touch the collider. Default: false. */
      die?: boolean;
      /** Whether a moving collider knocks particles away, like a bat. Otherwise it only pushes them aside. Default: false. */
      gives_speed?: boolean;
      /** The emitters whose particles hit this collider. If unset, all of them. */
      affects?: readonly string[];
    }
  | {
      /** A circular obstacle; in 3D, a sphere. */
      type: "circle";
      /** The centre of the circle or sphere. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** The radius of the circle or sphere. In px or m. Default: 50. */
      radius?: number;
      /** Whether the collider keeps particles inside, instead of outside. Default: false. */
      container?: boolean;
      /** How much particles bounce: the fraction of their speed into the surface that they keep. Default: 0.5. */
      bounce?: number;
      /** How strongly the surface resists sliding. Particles lose speed along it in proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The fraction of its lifetime that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether particles die when they touch the collider. Default: false. */
      die?: boolean;
      /** Whether a moving collider knocks particles away, like a bat. Otherwise it only pushes them aside. Default: false. */
      gives_speed?: boolean;
      /** The emitters whose particles hit this collider. If unset, all of them. */
      affects?: readonly string[];
    }
  | {
      /** A spherical obstacle; in 2D, a circle. */
      type: "sphere";
      /** The centre of the circle or sphere. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** The radius of the circle or sphere. In px or m. Default: 50. */
      radius?: number;
      /** Whether the collider keeps particles inside, instead of outside. Default: false. */
      container?: boolean;
      /** How much particles bounce: the fraction of their speed into the surface that they keep. Default: 0.5. */
      bounce?: number;
      /** How strongly the surface resists sliding. Particles lose speed along it in proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The fraction of its lifetime that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether particles die when they touch the collider. Default: false. */
      die?: boolean;
      /** Whether a moving collider knocks particles away, like a bat. Otherwise it only pushes them aside. Default: false. */
      gives_speed?: boolean;
      /** The emitters whose particles hit this collider. If unset, all of them. */
      affects?: readonly string[];
    }
  | {
      /** A rectangular obstacle; in 3D, a box. */
      type: "box";
      /** The centre of the box. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** The box's full size, from side to side. In px or m. Default: [100,100]. */
      size?: readonly number[];
      /** Turns the box anticlockwise, to make a ramp. In °. Default: 0. */
      rotation?: number;
      /** Whether the collider keeps particles inside, instead of outside. Default: false. */
      container?: boolean;
      /** How much particles bounce: the fraction of their speed into the surface that they keep. Default: 0.5. */
      bounce?: number;
      /** How strongly the surface resists sliding. Particles lose speed along it in proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The fraction of its lifetime that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether particles die when they touch the collider. Default: false. */
      die?: boolean;
      /** Whether a moving collider knocks particles away, like a bat. Otherwise it only pushes them aside. Default: false. */
      gives_speed?: boolean;
      /** The emitters whose particles hit this collider. If unset, all of them. */
      affects?: readonly string[];
    }
  | {
      /** Terrain whose height comes from an image. The heights at the image's edges continue beyond it. */
      type: "height-field";
      /** The centre of the terrain's base, where the height is 0. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** The terrain's width, the height of a white pixel and, in 3D, the terrain's depth. In px or m. Default: [400,100]. */
      size?: readonly number[];
      /** How much particles bounce: the fraction of their speed into the surface that they keep. Default: 0.5. */
      bounce?: number;
      /** How strongly the surface resists sliding. Particles lose speed along it in proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The fraction of its lifetime that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether particles die when they touch the collider. Default: false. */
      die?: boolean;
      /** Whether a moving collider knocks particles away, like a bat. Otherwise it only pushes them aside. Default: false. */
      gives_speed?: boolean;
      /** The emitters whose particles hit this collider. If unset, all of them. */
      affects?: readonly string[];
    }
  | {
      /** An obstacle made from the opaque parts of an image, such as a level map. In 3D it extends without end along z. */
      type: "distance-field";
      /** The position of the image's centre. In px or m. Default: [0,0]. */
      position?: readonly number[];
      /** The image's full width. Its height is scaled in proportion. In px or m. Default: 200. */
      width?: number;
      /** How much particles bounce: the fraction of their speed into the surface that they keep. Default: 0.5. */
      bounce?: number;
      /** How strongly the surface resists sliding. Particles lose speed along it in proportion to the force of the contact. Default: 0. */
      friction?: number;
      /** The fraction of its lifetime that a particle loses at each hit. Default: 0. */
      life_loss?: number;
      /** Whether particles die when they touch the collider. Default: false. */
      die?: boolean;
      /** Whether a moving collider knocks particles away, like a bat. Otherwise it only pushes them aside. Default: false. */
      gives_speed?: boolean;
      /** The emitters whose particles hit this collider. If unset, all of them. */
      affects?: readonly string[];
    };
