// Reading level files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sightline/level.h"

namespace sightline {

enum class UpAxis : std::uint8_t { kX, kY, kZ };

struct ImportSettings {
  /// Metres in one of the file's units. By default 1/32 for Quake formats, and otherwise 1.
  std::optional<float> scale;
  /// By default Z for Quake formats, and otherwise Y.
  std::optional<UpAxis> up;
};

struct ImportedLevel {
  Level level;
  /// The movement preset that levels of this format are built for.
  std::string preset;
  /// What was skipped or guessed.
  std::vector<std::string> warnings;
  /// If the file was a baked level, all of it, for World::load().
  std::vector<std::uint8_t> baked;
};

/// Reads a Quake 3 BSP, an OBJ or a baked level, told apart by content. `path` is a file, or `archive.pk3:name`.
Result<ImportedLevel> import_level(const std::string& path, const ImportSettings& settings = {});

}  // namespace sightline
