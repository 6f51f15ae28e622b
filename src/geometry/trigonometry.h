// Trigonometry from additions, multiplications and divisions alone, so that every platform gives the same bits.
#pragma once

namespace sightline {

/// Within 2e-7 of the true value. Angles that are not finite, or beyond a million radians, count as zero.
float sine(float radians);
float cosine(float radians);

/// The angle of (x, y) from +X, in [-pi, pi]. It is zero at the origin.
float arctangent(float y, float x);

/// The same direction, from -pi to pi.
float wrapped_angle(float radians);

}  // namespace sightline
