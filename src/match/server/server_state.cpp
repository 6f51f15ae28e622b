#include "match/server/server_state.h"

#include "match/quantize.h"

namespace sightline {
namespace {

using Kind = ServerEvent::Kind;

// How far from everything in the level a body is lost, in metres.
constexpr float kOutOfBounds = 30;

}  // namespace

Server::State::State(std::shared_ptr<Scenery> scenery, const ServerSettings& settings, Movement movement,
                     Culling culling)
    : scenery_(std::move(scenery)),
      settings_(settings),
      limits_(settings),
      movement_(std::move(movement)),
      culling_(std::move(culling)),
      seats_(settings.max_players),
      lives_(settings.max_players),
      bodies_(settings.movement.players_collide ? settings.max_players : 0),
      entities_(settings.max_players * kEntitiesPerPlayer),
      poses_(settings.max_players, static_cast<std::size_t>(limits_.rewind) + kMaxMomentSpan,
             Hitboxes::for_body(settings.movement.width, settings.movement.height)),
      now_(settings.first_tick) {
  events_.reserve(4 * settings.max_players);
}

void Server::State::advance() {
  scenery_->advance_to(++now_);
  events_.assign(next_events_.begin(), next_events_.end());
  next_events_.clear();
  messages_.clear();
  each_seat([&](Seat& seat) { take_messages(seat); });
  each_seat([&](Seat& seat) { run_commands(seat); });
  triggers_.work_fixtures(seats_, *scenery_, now_, limits_);
}

void Server::State::publish() {
  entities_.begin(now_);
  culling_.begin_tick();
  each_seat([&](const Seat& seat) { record_pose(seat); });
  find_surprises();

  const auto clock = [&] { return settings_.clock != nullptr ? settings_.clock() : Seconds{0}; };
  const Seconds start = clock();
  culling_.update(seats_, bodies_, now_);
  sight_time_ = clock() - start;

  outbox_.clear();
  each_seat([&](Seat& seat) { send_snapshot(seat); });
}

void Server::State::kill(Seat& seat) {
  if (seat.status.character) seat.effects = seat.status.character->effects;
  seat.status.character.reset();
  poses_.retire(seat.id);
  note_moved(seat);
}

void Server::State::note_moved(Seat& seat) {
  const std::optional<Character>& character = seat.status.character;
  if (character && character->life != seat.status.life) {
    seat.status.life = lives_[index_of(seat.id)] = character->life;
    seat.previous_eye = character->eye();
  }
  if (bodies_.empty()) return;
  bodies_[index_of(seat.id)] =
      has_body(seat.status) ? body_of(to_entity_state(*character, {}), settings_.movement.width) : Box{};
}

void Server::State::take_messages(Seat& seat) {
  const auto tell = [&](Kind kind, const auto& bytes) {
    events_.push_back({.kind = kind, .player = seat.id, .message = messages_.emplace_back(bytes.begin(), bytes.end())});
  };
  Connection& connection = seat.connection;
  if (connection.is_ready() && !std::exchange(seat.announced, true)) events_.push_back({Kind::kJoined, seat.id});
  while (const std::optional<Bytes> message = connection.take_message()) tell(Kind::kMessage, *message);
  while (const std::optional<Suspicion> suspicion = connection.take_suspicion(now_))
    events_.push_back({.kind = Kind::kSuspected, .player = seat.id, .tick = now_, .suspicion = *suspicion});
  if (!connection.failure().empty() && !std::exchange(seat.failure_announced, true))
    tell(Kind::kFailed, connection.failure());
  seat.status.ping = connection.ping();
}

void Server::State::run_commands(Seat& seat) {
  CommandQueue& queue = seat.connection.commands();
  while (const PlayerCommand* command = queue.next(now_)) {
    seat.status.aim = command->move.aim();
    if (!seat.status.character) continue;
    if (queue.stood_in()) {
      ++seat.status.stand_ins;
      disturb(seat);
    }
    if (command->trigger && has_body(seat.status)) fire(seat, *command->trigger, queue.last_run());
    move(seat, command->move, queue.last_run());
  }
  seat.status.last_command = queue.last_run();
  if (!seat.status.character) Triggers::update(seat, {}, now_, events_);
}

// The shot was aimed while the camera was on its way through the command before.
void Server::State::fire(const Seat& seat, const Trigger& trigger, Tick tick) {
  const Shot shot{seat.id, lerp(seat.previous_eye, seat.status.character->eye(), trigger.eye_fraction),
                  seat.status.aim.direction(), seat.connection.lead().clamp_view(trigger.view, tick, now_),
                  Moment{tick - 2, tick - 1, trigger.eye_fraction}};
  events_.push_back({Kind::kFired, seat.id, tick, shot});
}

void Server::State::move(Seat& seat, const Command& command, Tick tick) {
  Character& character = *seat.status.character;
  const auto effects = character.effects;
  seat.previous_eye = character.eye();
  if (!bodies_.empty()) bodies_[index_of(seat.id)] = {};
  const std::span<const FixtureId> touched = movement_.step(character, command, tick, bodies_);
  note_moved(seat);
  for (std::size_t i = 0; character.effects != effects && i < kEffects; ++i) {
    for (std::uint8_t count = effects[i]; count != character.effects[i]; ++count)
      events_.push_back({.kind = Kind::kEffect, .player = seat.id, .tick = tick, .effect = static_cast<Effect>(i)});
  }

  const auto deadly =
      std::ranges::find(touched, Fixture::Kind::kKillVolume, [&](FixtureId id) { return scenery_->find(id)->kind; });
  if (deadly == touched.end() && !is_out_of_bounds(character.feet))
    return Triggers::update(seat, touched, tick, events_);
  kill(seat);
  events_.push_back({.kind = Kind::kFellOut, .player = seat.id, .tick = tick});
  if (deadly != touched.end()) events_.back().fixture = *deadly;
}

bool Server::State::is_out_of_bounds(Vec3 feet) const {
  const Box above_or_near{feet - Vec3{kOutOfBounds, 2 * Level::kMaxCoordinate, kOutOfBounds},
                          feet + Vec3{1, 1, 1} * kOutOfBounds};
  if (scenery_->world().bounds().touches(above_or_near)) return false;
  bool lost = true;
  scenery_->data().each_near(above_or_near,
                             [&](std::uint32_t slot) { lost &= !scenery_->data().slots()[slot].exists(now_); });
  return lost;
}

// Finds the players whose prediction could be upset by another body, or by a fixture that changed at short notice.
void Server::State::find_surprises() {
  const auto reach_of = [&](const Seat& seat) {
    const std::optional<Character>& character = seat.status.character;
    if (!character) return Box{};
    const float speed = std::max(length(character->velocity), settings_.movement.speed);
    Box reach = movement_.body(*character).grown(speed * static_cast<float>(limits_.time(seat.status.horizon).count()));
    reach.add(seat.status.camera.box());
    return reach;
  };
  const Scenery::Data& scenery = scenery_->data();
  if (const std::uint64_t seen = std::exchange(scenery_seen_, scenery.revision()); seen != scenery.revision()) {
    for (const Installed& fixture : scenery.slots()) {
      if (fixture.changed_in <= seen || fixture.fixture.kind >= Fixture::Kind::kKillVolume) continue;
      each_seat([&](Seat& seat) {
        if (fixture.changed_from <= now_ + seat.status.horizon && reach_of(seat).touches(fixture.extent)) disturb(seat);
      });
    }
  }
  if (bodies_.empty()) return;
  each_seat([&](Seat& seat) {
    const Box reach = reach_of(seat);
    for (std::size_t other = 0; other < bodies_.size(); ++other) {
      if (other != index_of(seat.id) && reach.touches(bodies_[other])) disturb(seat);
    }
  });
}

// Shots are traced against what clients decode, so the pose is recorded after quantising.
void Server::State::record_pose(const Seat& seat) {
  if (!has_body(seat.status)) return poses_.retire(seat.id);
  const Character& character = *seat.status.character;
  const EntityId entity = entity_of(seat.id, character.life);
  const EntityState state = to_entity_state(character, seat.status.aim);
  entities_.set(now_, entity, state);
  poses_.record(now_, seat.id, to_pose(state));

  Box bounds = movement_.body(character);
  bounds.add(body_of(state, settings_.movement.width));
  culling_.set_bounds(entity, bounds, seat);
}

void Server::State::send_snapshot(Seat& seat) {
  const CommandQueue& queue = seat.connection.commands();
  OwnerReport owner{seat.status.character, static_cast<std::int32_t>(now_ - queue.last_run()), std::nullopt,
                    now_ < seat.corrected_until};
  if (queue.newest())
    owner.queue = static_cast<std::int32_t>(std::max<std::int64_t>(*queue.newest() - now_, -(1 << 20)));
  const std::span<const EntityId> visible = culling_.visible(seat.id);
  seat.connection.send({now_, to_owner_state(owner), visible, entities_, scenery_->data(), seat.previous_eye}, outbox_);

  seat.sent.clear();
  if (!seat.connection.loaded()) return;
  for (const EntityId entity : visible) {
    if (seat.sent.empty() || seat.sent.back() != player_of(entity)) seat.sent.push_back(player_of(entity));
  }
}

}  // namespace sightline
