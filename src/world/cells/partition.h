// The first stage of the cell bake: space is cut into convex leaves that no face passes through.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "world/cells/extent.h"
#include "world/cells/opaque_faces.h"
#include "world/solids.h"

namespace sightline {

/// What lies on one side of a cut: another cut, a leaf, or the inside of an opaque solid.
class Branch {
 public:
  Branch() = default;
  static Branch cut(std::size_t index) { return Branch(static_cast<std::int32_t>(index)); }
  static Branch leaf(std::size_t index) { return Branch(~static_cast<std::int32_t>(index)); }

  static Branch from_code(std::int32_t code) { return Branch(code); }

  std::int32_t code() const { return code_; }
  bool is_cut() const { return code_ >= 0; }
  bool is_solid() const { return code_ == kSolid; }
  std::uint32_t index() const { return static_cast<std::uint32_t>(is_cut() ? code_ : ~code_); }
  friend bool operator==(Branch, Branch) = default;

 private:
  static constexpr std::int32_t kSolid = std::numeric_limits<std::int32_t>::min();
  explicit Branch(std::int32_t code) : code_(code) {}
  std::int32_t code_ = kSolid;
};

struct Leaf {
  Extent extent;
  /// A point well inside it.
  Vec3 anchor;
};

struct Partition {
  struct Cut {
    Plane plane;
    /// The part of the plane that does the cutting.
    Polygon section;
    Branch front;
    Branch back;
  };

  /// Cuts along the axes first, which keeps the damage of a slanted or finely curved surface local.
  static Partition build(const OpaqueFaces& faces, const Solids& solids, const Box& space);

  Branch root;
  std::vector<Cut> cuts;
  std::vector<Leaf> leaves;
};

}  // namespace sightline
