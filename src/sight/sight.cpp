#include "sightline/sight.h"

#include "geometry/parallel.h"
#include "sight/proof_method.h"
#include "sight/ray_method.h"
#include "world/world_data.h"

namespace sightline {
namespace {

constexpr std::uint32_t kMaxIds = 1 << 16;

struct Answer {
  IdSet candidates;
  std::vector<std::uint32_t> visible;
};

Error bad_id(const char* kind, std::uint32_t id, std::uint32_t limit) {
  return {std::string(kind) + " id " + std::to_string(id) + " is repeated, or is not below max_" + kind + "s (" +
          std::to_string(limit) + ")"};
}

}  // namespace

struct Sight::State {
  std::optional<Error> index(std::span<const Viewer> new_viewers, std::span<const Target> new_targets);
  void answer(const Viewer& viewer, std::size_t worker);

  std::shared_ptr<const World> world;
  SightSettings settings;
  // Null when culling is off.
  std::unique_ptr<Method> method;
  IdSet viewers;
  Targets targets;
  std::vector<Answer> answers;
};

Result<Sight> Sight::create(std::shared_ptr<const World> world, const SightSettings& settings) {
  if (!world) return Error{"sight needs a world"};
  if (settings.max_viewers > kMaxIds || settings.max_targets > kMaxIds) {
    return Error{"max_viewers and max_targets can be at most " + std::to_string(kMaxIds)};
  }
  auto state = std::make_unique<State>(State{.world = std::move(world), .settings = settings});
  if (settings.method == SightMethod::kProof) {
    const std::optional<CellGraph>& cells = state->world->data().cells;
    if (!cells) return Error{"the proof needs a world baked with BakeSettings::sight"};
    state->method = std::make_unique<ProofMethod>(*cells, settings);
  } else if (settings.method == SightMethod::kRays) {
    state->method = std::make_unique<RayMethod>(*state->world, settings);
  }
  state->viewers = IdSet(settings.max_viewers);
  state->targets = {IdSet(settings.max_targets), std::vector<const Target*>(settings.max_targets)};
  state->answers.resize(settings.max_viewers, {IdSet(settings.max_targets)});
  for (Answer& answer : state->answers) answer.visible.reserve(settings.max_targets);
  return Sight(std::move(state));
}

Sight::Sight(std::unique_ptr<State> state) : state_(std::move(state)) {}
Sight::Sight(Sight&&) noexcept = default;
Sight& Sight::operator=(Sight&&) noexcept = default;
Sight::~Sight() = default;

std::optional<Error> Sight::update(std::span<const Viewer> viewers, std::span<const Target> targets, Seconds elapsed) {
  State& state = *state_;
  for (Answer& answer : state.answers) answer.visible.clear();
  if (auto error = state.index(viewers, targets)) return error;
  if (state.method) state.method->prepare(viewers, state.targets, elapsed);
  parallel_for(state.settings.jobs, viewers.size(),
               [&](std::size_t i, std::size_t worker) { state.answer(viewers[i], worker); });
  return std::nullopt;
}

std::span<const std::uint32_t> Sight::visible(std::uint32_t viewer) const {
  if (viewer >= state_->answers.size()) return {};
  return state_->answers[viewer].visible;
}

std::optional<Error> Sight::State::index(std::span<const Viewer> new_viewers, std::span<const Target> new_targets) {
  viewers.clear();
  for (const Viewer& viewer : new_viewers) {
    if (viewer.id >= settings.max_viewers || viewers.has(viewer.id)) {
      return bad_id("viewer", viewer.id, settings.max_viewers);
    }
    viewers.add(viewer.id);
  }
  targets.present.clear();
  for (const Target& target : new_targets) {
    if (target.id >= settings.max_targets || targets.present.has(target.id)) {
      return bad_id("target", target.id, settings.max_targets);
    }
    if (target.bounds.empty()) continue;
    targets.present.add(target.id);
    targets.by_id[target.id] = &target;
  }
  viewers.each([&](std::uint32_t id) { answers[id].candidates = targets.present; });
  for (const Target& target : new_targets) {
    if (target.owner && *target.owner < answers.size()) answers[*target.owner].candidates.remove(target.id);
  }
  return std::nullopt;
}

void Sight::State::answer(const Viewer& viewer, std::size_t worker) {
  Answer& answer = answers[viewer.id];
  if (method) method->cull(viewer, targets, answer.candidates, worker);
  answer.candidates.each([&](std::uint32_t id) { answer.visible.push_back(id); });
}

}  // namespace sightline
