#include "geometry/trigonometry.h"

#include <cmath>
#include <numbers>

#include "sightline/geometry.h"

namespace sightline {
namespace {

constexpr double kHalfTurn = std::numbers::pi;

double usable(float radians) { return std::abs(radians) <= 1e6F ? radians : 0.0; }

double sine_series(double radians) {
  double x = radians - 2 * kHalfTurn * std::floor(radians / (2 * kHalfTurn) + 0.5);
  if (x > kHalfTurn / 2) x = kHalfTurn - x;
  if (x < -kHalfTurn / 2) x = -kHalfTurn - x;
  double sum = 1;
  for (int n = 12; n >= 2; n -= 2) sum = 1 - sum * x * x / (n * (n + 1));
  return x * sum;
}

// For ratios from 0 to 1. Halving the angle first makes the series converge quickly.
double arctangent_series(double ratio) {
  const double x = ratio / (1 + std::sqrt(1 + ratio * ratio));
  double sum = 0;
  for (int n = 19; n >= 1; n -= 2) sum = 1.0 / n - sum * x * x;
  return 2 * x * sum;
}

}  // namespace

float sine(float radians) { return static_cast<float>(sine_series(usable(radians))); }

float cosine(float radians) { return static_cast<float>(sine_series(usable(radians) + kHalfTurn / 2)); }

float wrapped_angle(float radians) { return radians - 2 * kPi * std::round(radians / (2 * kPi)); }

float arctangent(float y, float x) {
  const double run = std::abs(x);
  const double rise = std::abs(y);
  if (!(run + rise > 0) || !std::isfinite(run + rise)) return 0;
  double angle = rise <= run ? arctangent_series(rise / run) : kHalfTurn / 2 - arctangent_series(run / rise);
  if (x < 0) angle = kHalfTurn - angle;
  return static_cast<float>(y < 0 ? -angle : angle);
}

Aim Aim::along(Vec3 direction) {
  return {arctangent(-direction.z, direction.x), arctangent(direction.y, length(flat(direction)))};
}

Vec3 Aim::direction() const {
  const float level = cosine(pitch);
  return {cosine(yaw) * level, sine(pitch), -sine(yaw) * level};
}

}  // namespace sightline
