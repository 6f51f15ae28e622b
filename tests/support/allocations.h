// Counts calls of operator new, on every thread.
#pragma once

#include <cstddef>

namespace sightline {

class AllocationCount {
 public:
  AllocationCount();
  std::size_t so_far() const;

 private:
  std::size_t start_;
};

}  // namespace sightline
