#include "sight/roster.h"

namespace sightline {
namespace {

constexpr Box kBoundless = Box{{}, {}}.grown(1e9F);

Error bad_id(const char* kind, std::uint32_t id, std::size_t limit) {
  return {std::string(kind) + " id " + std::to_string(id) + " is repeated, or is not below max_" + kind + "s (" +
          std::to_string(limit) + ")"};
}

}  // namespace

Roster::Roster(const SightSettings& settings)
    : viewer_ids_(settings.max_viewers),
      target_ids_(settings.max_targets),
      named_targets_(settings.max_targets),
      viewers_(settings.max_viewers),
      cameras_(settings.max_viewers * Viewer::kMaxCameras),
      targets_(settings.max_targets),
      present_bounds_(settings.max_targets) {
  extents_.reserve(settings.max_targets * std::size_t{Viewer::kMaxTrail + 1});
}

std::optional<Error> Roster::take(const Scene& scene) {
  std::optional<Error> error = take_viewers(scene.viewers);
  if (!error) error = take_targets(scene.targets);
  if (error) {
    viewer_ids_.clear();
    target_ids_.clear();
  }
  return error;
}

std::optional<Error> Roster::take_viewers(std::span<const Viewer> viewers) {
  viewer_ids_.clear();
  longest_trail_ = 0;
  for (const Viewer& viewer : viewers) {
    if (viewer.id >= viewers_.size() || viewer_ids_.has(viewer.id)) return bad_id("viewer", viewer.id, viewers_.size());
    if (viewer.cameras.size() > Viewer::kMaxCameras || viewer.trail > Viewer::kMaxTrail) {
      return Error{"viewer " + std::to_string(viewer.id) + " can have at most " + std::to_string(Viewer::kMaxCameras) +
                   " cameras and a trail of " + std::to_string(Viewer::kMaxTrail)};
    }
    viewer_ids_.add(viewer.id);
    const auto cameras = std::span(cameras_).subspan(viewer.id * Viewer::kMaxCameras, viewer.cameras.size());
    std::copy(viewer.cameras.begin(), viewer.cameras.end(), cameras.begin());
    viewers_[viewer.id] = viewer;
    viewers_[viewer.id].cameras = cameras;
    longest_trail_ = std::max(longest_trail_, viewer.trail);
  }
  return std::nullopt;
}

std::optional<Error> Roster::take_targets(std::span<const Target> targets) {
  target_ids_.clear();
  named_targets_.clear();
  const std::size_t stride = longest_trail_ + 1;
  extents_.resize(std::max(extents_.size(), targets_.size() * stride));
  for (const Target& target : targets) {
    if (target.id >= targets_.size() || named_targets_.has(target.id))
      return bad_id("target", target.id, targets_.size());
    named_targets_.add(target.id);
    Reach extent;
    for (std::size_t age = 0; age < stride; ++age) {
      const Box box = age < target.bounds.size() ? target.bounds[age] : Box{};
      if (!is_finite(box.min) || !is_finite(box.max)) {
        extent.add(kBoundless);
      } else if (!box.empty()) {
        extent.add(box);
      }
      extents_[target.id * stride + age] = extent;
    }
    if (extent.box().empty()) continue;
    target_ids_.add(target.id);
    present_bounds_[target.id] = target.bounds[0];
    targets_[target.id] = target;
    targets_[target.id].bounds = {&present_bounds_[target.id], 1};
  }
  return std::nullopt;
}

}  // namespace sightline
