#include "sightline/server.h"

#include "geometry/limit.h"
#include "match/quantize.h"
#include "match/server/culling.h"
#include "world/world_data.h"

namespace sightline {
namespace {

// How far outside the level's bounds a body is lost, in metres.
constexpr float kOutOfBounds = 30;

std::optional<Error> check(const ServerSettings& settings) {
  if (auto error = settings.movement.check()) return error;
  return first_broken("the server setting",
                      {{"max_players", static_cast<double>(settings.max_players), 1, ServerSettings::kPlayerLimit},
                       {"lost_snapshots", static_cast<double>(settings.lost_snapshots), 0, 64},
                       {"max_horizon", settings.max_horizon.count(), 50, 2000},
                       {"max_interpolation", settings.max_interpolation.count(), 50, 240},
                       {"max_rewind", settings.max_rewind.count(), 50, 2000},
                       {"command_credit", settings.command_credit.count(), 0, 250}});
}

}  // namespace

class Server::State {
 public:
  State(std::shared_ptr<const World> world, const ServerSettings& settings, Movement movement, Culling culling)
      : world_(std::move(world)),
        settings_(settings),
        limits_(settings),
        movement_(std::move(movement)),
        culling_(std::move(culling)),
        seats_(settings.max_players),
        lives_(settings.max_players),
        entities_(settings.max_players * kEntitiesPerPlayer),
        poses_(settings.max_players, static_cast<std::size_t>(limits_.rewind) + kMaxMomentSpan,
               Hitboxes::for_body(settings.movement.width, settings.movement.height)) {}

 private:
  friend class Server;

  Seat* seat(PlayerId player) const {
    return index_of(player) < seats_.size() ? seats_[index_of(player)].get() : nullptr;
  }

  template <typename Visit>
  void each_seat(const Visit& visit) {
    for (const auto& seat : seats_) {
      if (seat) visit(*seat);
    }
  }

  void kill(Seat& seat) {
    seat.status.character.reset();
    poses_.retire(seat.id);
  }

  void take_messages(Seat& seat);
  void run_commands(Seat& seat);
  void record_pose(const Seat& seat);
  void send_snapshot(Seat& seat);

  std::shared_ptr<const World> world_;
  ServerSettings settings_;
  TickLimits limits_;
  Movement movement_;
  Culling culling_;
  Seats seats_;
  // Kept apart from the seats, so that a newcomer is never taken for the last player in its seat.
  std::vector<std::uint32_t> lives_;
  EntityHistory entities_;
  PoseHistory poses_;
  Tick now_;
  std::vector<ServerEvent> events_;
  // What the events' messages point to.
  std::vector<std::vector<std::uint8_t>> messages_;
  Outbox outbox_;
  Seconds sight_time_{0};
};

void Server::State::take_messages(Seat& seat) {
  using Kind = ServerEvent::Kind;
  const auto tell = [&](Kind kind, const auto& bytes) {
    events_.push_back({.kind = kind, .player = seat.id, .message = messages_.emplace_back(bytes.begin(), bytes.end())});
  };
  if (seat.connection.synchronized() && !std::exchange(seat.announced, true))
    events_.push_back({Kind::kJoined, seat.id});
  while (const std::optional<Bytes> message = seat.connection.take_message()) tell(Kind::kMessage, *message);
  if (!seat.connection.failure().empty() && !std::exchange(seat.failure_announced, true)) {
    tell(Kind::kFailed, seat.connection.failure());
  }
  seat.status.ping = seat.connection.ping();
}

void Server::State::run_commands(Seat& seat) {
  CommandQueue& queue = seat.connection.commands();
  while (const PlayerCommand* command = queue.next(now_)) {
    seat.status.aim = command->aim();
    if (!seat.status.character) continue;
    Character& character = *seat.status.character;
    if (const std::optional<Trigger>& trigger = command->trigger) {
      const Shot shot{seat.id, lerp(seat.previous_eye, character.eye(), trigger->eye_fraction),
                      seat.status.aim.direction(),
                      seat.connection.lead().clamp_view(trigger->view, queue.last_run(), now_)};
      events_.push_back({ServerEvent::Kind::kFired, seat.id, queue.last_run(), shot});
    }
    seat.previous_eye = character.eye();
    movement_.step(character, command->move);

    Box playable = world_->bounds().grown(kOutOfBounds);
    playable.max.y = Box::kFar;
    if (playable.contains(character.feet)) continue;
    kill(seat);
    events_.push_back({ServerEvent::Kind::kFellOut, seat.id});
  }
}

// Shots are traced against what clients decode, so the pose is recorded after quantising.
void Server::State::record_pose(const Seat& seat) {
  if (!seat.status.character) return;
  const Character& character = *seat.status.character;
  const EntityId entity = entity_of(seat.id, seat.status.life);
  const EntityState state = to_entity_state({character.feet, character.height, seat.status.aim, seat.status.life});
  const Pose pose = to_pose(state);
  entities_.set(now_, entity, state);
  poses_.record(now_, seat.id, pose);

  Box bounds = movement_.body(character);
  bounds.add(Box::standing(pose.feet, settings_.movement.width, pose.height));
  culling_.set_bounds(entity, bounds, seat);
}

void Server::State::send_snapshot(Seat& seat) {
  const CommandQueue& queue = seat.connection.commands();
  OwnerReport owner{seat.status.character, seat.status.life, static_cast<std::int32_t>(now_ - queue.last_run())};
  if (queue.newest())
    owner.queue = static_cast<std::int32_t>(std::max<std::int64_t>(*queue.newest() - now_, -(1 << 20)));
  const std::span<const EntityId> visible = culling_.visible(seat.id);
  seat.connection.send(now_, to_owner_state(owner), visible, entities_, outbox_);

  seat.sent.clear();
  if (!seat.connection.loaded()) return;
  for (const EntityId entity : visible) {
    if (seat.sent.empty() || seat.sent.back() != player_of(entity)) seat.sent.push_back(player_of(entity));
  }
}

std::span<const ServerEvent> Server::advance() {
  State& state = *state_;
  ++state.now_;
  state.events_.clear();
  state.messages_.clear();
  state.each_seat([&](Seat& seat) { state.take_messages(seat); });
  state.each_seat([&](Seat& seat) { state.run_commands(seat); });
  return state.events_;
}

std::span<const Payload> Server::publish() {
  State& state = *state_;
  state.entities_.begin(state.now_);
  state.culling_.begin_tick();
  state.each_seat([&](const Seat& seat) { state.record_pose(seat); });

  const auto clock = [&] { return state.settings_.clock != nullptr ? state.settings_.clock() : Seconds{0}; };
  const Seconds start = clock();
  state.culling_.update(state.seats_, state.now_);
  state.sight_time_ = clock() - start;

  state.outbox_.clear();
  state.each_seat([&](Seat& seat) { state.send_snapshot(seat); });
  return state.outbox_.payloads();
}

Result<Server> Server::create(std::shared_ptr<const World> world, const ServerSettings& settings) {
  if (auto error = check(settings)) return *error;
  Result<Movement> movement = Movement::create(world, settings.movement);
  if (!movement) return movement.error();
  Result<Culling> culling = Culling::create(world, settings);
  if (!culling) return culling.error();
  return Server(std::make_unique<State>(std::move(world), settings, *std::move(movement), *std::move(culling)));
}

Server::Server(std::unique_ptr<State> state) : state_(std::move(state)) {}
Server::Server(Server&&) noexcept = default;
Server& Server::operator=(Server&&) noexcept = default;
Server::~Server() = default;

bool Server::connect(PlayerId player) {
  State& state = *state_;
  if (index_of(player) >= state.seats_.size() || state.seat(player) != nullptr) return false;
  const std::vector<std::uint8_t>& level = state.world_->data().encoded;
  const Welcome welcome{player,
                        static_cast<std::uint16_t>(state.seats_.size()),
                        state.world_->fingerprint(),
                        static_cast<std::uint32_t>(level.size()),
                        state.now_,
                        state.settings_.movement};
  auto seat = std::make_unique<Seat>(Seat{player, Connection(welcome, level, state.limits_)});
  seat->sent.reserve(state.seats_.size());
  state.seats_[index_of(player)] = std::move(seat);
  return true;
}

void Server::disconnect(PlayerId player) {
  if (state_->seat(player) == nullptr) return;
  kill(player);
  state_->culling_.forget(player, state_->seats_);
  state_->seats_[index_of(player)].reset();
}

bool Server::receive(PlayerId player, Bytes payload) {
  Seat* seat = state_->seat(player);
  return seat != nullptr && seat->connection.receive(payload, state_->now_);
}

bool Server::spawn(PlayerId player, Vec3 feet) {
  Seat* seat = state_->seat(player);
  const std::optional<Character> character = seat != nullptr ? state_->movement_.place(feet) : std::nullopt;
  if (!character) return false;
  state_->kill(*seat);
  seat->status.character = character;
  seat->status.life = ++state_->lives_[index_of(player)];
  seat->previous_eye = character->eye();
  return true;
}

void Server::kill(PlayerId player) {
  if (Seat* seat = state_->seat(player)) state_->kill(*seat);
}

std::optional<Hit> Server::trace(const Shot& shot, float range) const {
  return state_->poses_.trace(*state_->world_, shot, range);
}

bool Server::send(PlayerId player, Bytes message) {
  Seat* seat = state_->seat(player);
  if (seat == nullptr || message.size() > kMaxMessageSize) return false;
  seat->connection.send_message(message);
  return true;
}

bool Server::set_sight(PlayerId player, const PlayerSight& sight) {
  Seat* seat = state_->seat(player);
  const bool bounded = sight.bounds == Box{} ||
                       (!sight.bounds.empty() && Box{{}, {}}.grown(PlayerSight::kMaxReach).contains(sight.bounds));
  if (seat == nullptr || !bounded || !(sight.boom >= 0 && sight.boom <= PlayerSight::kMaxReach)) return false;
  if (sight.follows && state_->seat(*sight.follows) == nullptr) return false;
  seat->status.sight = sight;
  return true;
}

bool Server::set_override(PlayerId viewer, PlayerId target, Override choice) {
  if (state_->seat(viewer) == nullptr || state_->seat(target) == nullptr) return false;
  state_->culling_.set_override(viewer, target, choice);
  return true;
}

void Server::set_sight_mode(SightMode mode) { state_->culling_.set_mode(state_->settings_.sight.mode = mode); }
void Server::set_occluders(std::span<const Occluder> occluders) { state_->culling_.set_occluders(occluders); }
void Server::set_smokes(std::span<const Smoke> smokes) { state_->culling_.set_smokes(smokes); }

bool Server::blind(PlayerId player, Seconds duration) {
  constexpr Seconds kLongest = std::chrono::hours(24);
  Seat* seat = state_->seat(player);
  if (seat == nullptr || !(duration.count() >= 0)) return false;
  if (seat->blind_until <= state_->now_) seat->blind_from = state_->now_;
  seat->blind_until = state_->now_ + state_->limits_.ticks(std::min(duration, kLongest));
  return true;
}

const ServerSettings& Server::settings() const { return state_->settings_; }
const World& Server::world() const { return *state_->world_; }
Tick Server::now() const { return state_->now_; }
Seconds Server::sight_time() const { return state_->sight_time_; }
SightCounts Server::sight_counts() const { return state_->culling_.counts(); }
Explanation Server::explain(PlayerId viewer, PlayerId target) const { return state_->culling_.explain(viewer, target); }

const PlayerStatus* Server::status(PlayerId player) const {
  const Seat* seat = state_->seat(player);
  return seat != nullptr ? &seat->status : nullptr;
}

std::span<const PlayerId> Server::sent_to(PlayerId player) const {
  const Seat* seat = state_->seat(player);
  return seat != nullptr ? std::span<const PlayerId>(seat->sent) : std::span<const PlayerId>();
}

}  // namespace sightline
