// Draws what is made of stamps: particles, rockets, fields and the glow of machines.
#pragma once

#include "client/render/effects/particles.h"
#include "client/render/effects/stamps.h"
#include "client/render/units/cast.h"

// Marks on the ground, and the scorch under each wreck.
void effects_draw_marks(const Stage *stage, const Stamps *stamps, const Particles *particles, const Cast *cast);
// Smoke, rockets and fire.
void effects_draw_smoke(const Stage *stage, const Stamps *stamps, const Particles *particles);
// All that shines.
void effects_draw_light(const Stage *stage, const Stamps *stamps, const Particles *particles, const Cast *cast);

// Makes marks on the ground, and smoke, fade sooner while either adds up to more than a share of the window. That keeps
// a large battle readable, and its cost bounded.
void effects_thin_out(const Stage *stage, Particles *particles, float window_share);
