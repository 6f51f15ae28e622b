// The last so many readings of something that wanders.
#pragma once

#include <algorithm>
#include <vector>

namespace sightline {

template <typename T>
class RecentSamples {
 public:
  explicit RecentSamples(std::size_t capacity) : capacity_(capacity) {
    in_order_.reserve(capacity);
    sorted_.reserve(capacity);
  }

  void add(T sample) {
    if (in_order_.size() < capacity_) {
      in_order_.push_back(sample);
    } else {
      sorted_.erase(std::lower_bound(sorted_.begin(), sorted_.end(), in_order_[oldest_]));
      in_order_[oldest_] = sample;
      oldest_ = (oldest_ + 1) % capacity_;
    }
    sorted_.insert(std::upper_bound(sorted_.begin(), sorted_.end(), sample), sample);
  }

  std::size_t size() const { return sorted_.size(); }

  /// From 0 for the least to 1 for the greatest. There must be a sample.
  T quantile(double share) const {
    return sorted_[std::min(size() - 1, static_cast<std::size_t>(share * static_cast<double>(size())))];
  }

 private:
  std::size_t capacity_;
  std::size_t oldest_ = 0;
  std::vector<T> in_order_;
  std::vector<T> sorted_;
};

}  // namespace sightline
