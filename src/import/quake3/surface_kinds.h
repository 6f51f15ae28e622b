// What each shader in a BSP looks like and stops.
#pragma once

#include "import/quake3/bsp_file.h"
#include "import/quake3/shader_scripts.h"
#include "sightline/level.h"

namespace sightline {

enum class Look : std::uint8_t {
  kOpaque,
  kSeeThrough,
  kSky,
  /// Undrawn because it is buried.
  kCaulk,
  /// Undrawn in plain view, as clip is.
  kInvisible,
};

struct SurfaceKind {
  Look look = Look::kOpaque;
  /// Movement and shots only. Whether it blocks sight depends on what it is part of.
  Blocks stops = Blocks::kNothing;
  bool is_liquid = false;
  /// Whether `look` rests on the shader's name, for want of its script.
  bool guessed = false;
};

/// Any doubt makes a surface see-through, which costs leak, where the other mistake would hide a player.
SurfaceKind classify(const BspFile::Shader& shader, const ShaderScripts& scripts);

}  // namespace sightline
