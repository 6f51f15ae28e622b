#include "import/quake3/surface_kinds.h"

#include <algorithm>
#include <array>

namespace sightline {
namespace {

enum Contents : std::uint32_t {
  kSolid = 0x1,
  kLiquids = 0x8 | 0x10 | 0x20,
  kFog = 0x40,
  kPlayerClip = 0x10000,
  kTranslucent = 0x20000000,
};

enum SurfaceFlags : std::uint32_t { kSky = 0x4, kNoDraw = 0x80, kNonSolid = 0x4000, kAlphaShadow = 0x10000 };

bool name_suggests_see_through(std::string_view name) {
  static constexpr std::array<std::string_view, 25> kHints{
      "glass",  "window", "grate", "grating", "grill", "fence",      "mesh",     "lattice", "chain",
      "wire",   "trans",  "alpha", "flame",   "flare", "sfx",        "fog",      "water",   "leaf",
      "leaves", "branch", "vine",  "plant",   "sky",   "forcefield", "invisible"};
  return std::any_of(kHints.begin(), kHints.end(), [&](std::string_view hint) { return name.find(hint) != name.npos; });
}

}  // namespace

SurfaceKind classify(const BspFile::Shader& shader, const ShaderScripts& scripts) {
  SurfaceKind kind{.is_liquid = (shader.contents & kLiquids) != 0};
  const bool is_solid = (shader.contents & kSolid) != 0 && (shader.surface_flags & kNonSolid) == 0 && !kind.is_liquid;
  if ((shader.contents & kPlayerClip) != 0) kind.stops = Blocks::kMovement;
  if (is_solid) kind.stops = Blocks::kMovement | Blocks::kShots;

  if ((shader.surface_flags & kSky) != 0) {
    kind.look = Look::kSky;
  } else if ((shader.surface_flags & kNoDraw) != 0) {
    // Caulk is solid and not translucent. Other undrawn solids, such as weapon clip, are meant to be seen through.
    kind.look = (shader.contents & kTranslucent) != 0 || !is_solid ? Look::kInvisible : Look::kCaulk;
  } else if ((shader.contents & (kTranslucent | kLiquids | kFog)) != 0 || (shader.surface_flags & kAlphaShadow) != 0) {
    kind.look = Look::kSeeThrough;
  } else if (const std::optional<bool> opaque = scripts.is_opaque(shader.name)) {
    kind.look = *opaque ? Look::kOpaque : Look::kSeeThrough;
  } else if (!is_solid || name_suggests_see_through(shader.name)) {
    kind.look = Look::kSeeThrough;
    kind.guessed = true;
  }
  return kind;
}

}  // namespace sightline
