// Flat shapes with smooth edges, in pixels. They share one draw call with each other and with batch_rect.
#pragma once

#include "client/render/batch.h"

// A convex polygon, wound either way.
void shape_polygon(Batch *batch, const Vec2 *points, int count, Colour colour);

// The same, shading from `top` at its highest point to `bottom` at its lowest.
void shape_polygon_shaded(Batch *batch, const Vec2 *points, int count, Colour top, Colour bottom);

void shape_line(Batch *batch, Vec2 from, Vec2 to, float width, Colour colour);
void shape_dashed_line(Batch *batch, Vec2 from, Vec2 to, float width, float dash, Colour colour);
void shape_polyline(Batch *batch, const Vec2 *points, int count, float width, Colour colour);
// Round a clockwise outline, fading to nothing `reach` outside it and `shift` to one side.
void shape_halo(Batch *batch, const Vec2 *points, int count, float reach, Vec2 shift, Colour colour);
void shape_outline(Batch *batch, const Vec2 *points, int count, float width, Colour colour); // closed

void shape_disc(Batch *batch, Vec2 centre, float radius, Colour colour);
void shape_ring(Batch *batch, Vec2 centre, float radius, float width, Colour colour);
void shape_dashed_ring(Batch *batch, Vec2 centre, float radius, float width, float dash, Colour colour);

// Angles are radians, clockwise on the screen from +x.
void shape_arc(Batch *batch, Vec2 centre, float radius, float from, float to, float width, Colour colour);

void shape_rounded(Batch *batch, Rect rect, float radius, Colour colour);

// The line lies inside `rect`.
void shape_rounded_outline(Batch *batch, Rect rect, float radius, float width, Colour colour);
