// What a way of culling must do for Sight.
#pragma once

#include <vector>

#include "sight/id_set.h"
#include "sightline/sight.h"

namespace sightline {

/// One update's targets, by id.
struct Targets {
  IdSet present;
  std::vector<const Target*> by_id;
};

class Method {
 public:
  virtual ~Method() = default;

  /// Once in each update, before any viewer.
  virtual void prepare(std::span<const Viewer> viewers, const Targets& targets, Seconds elapsed) = 0;

  /// Removes the targets that are hidden from the viewer. Different viewers may be culled at the same time.
  virtual void cull(const Viewer& viewer, const Targets& targets, IdSet& visible, std::size_t worker) = 0;
};

}  // namespace sightline
