// The container of a baked level. docs/levels.md has the layout.
#pragma once

#include <string>
#include <vector>

#include "sightline/result.h"
#include "sightline/types.h"

namespace sightline {

/// It holds the level as well as the cells, so a program that cannot use the cells can always bake new ones.
struct BakedFile {
  static bool looks_like(Bytes bytes);
  /// Takes untrusted bytes, which the result points into.
  static Result<BakedFile> decode(Bytes bytes);
  std::vector<std::uint8_t> encode() const;

  std::string preset;
  Bytes level;
  /// Empty if it was baked without sight.
  Bytes cells;
};

}  // namespace sightline
