package dev.jitlake.schemas;

/** How many types a profile has seen as the receiver of a virtual call. */
public enum Morphism {
    MONOMORPHIC,
    BIMORPHIC,

    /** More than two, even if one of them has nearly all the calls. */
    MEGAMORPHIC
}
