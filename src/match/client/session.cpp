#include "match/client/session.h"

namespace sightline {
namespace {

// How many commands that were sent before go again in each packet. The server does not wait for more than this.
constexpr int kRedundancy = 8;

}  // namespace

Session::Session(const Welcome& welcome, Movement movement)
    : tick_rate_(welcome.movement.tick_rate),
      snapshots_(welcome.max_players * kEntitiesPerPlayer, welcome.tick),
      command_clock_(tick_rate_),
      view_clock_(tick_rate_),
      movement_(std::move(movement)) {}

bool Session::read_snapshot(BitReader& in, Seconds now, Seconds round_trip, ClientStats& stats) {
  const std::optional<SnapshotReader::Part> part = snapshots_.read(in);
  if (!part) return false;
  view_clock_.note_snapshot(part->tick, part->trail, in_ticks(now));
  if (!part->owner) return true;
  ++stats.snapshots;
  if (newest_report_ && part->tick <= *newest_report_) return true;
  newest_report_ = part->tick;

  if (!prediction_) {
    prediction_.emplace(std::move(*movement_), part->tick);
    command_clock_.start(part->tick, in_ticks(now), in_ticks(round_trip));
  }
  const OwnerReport report = to_owner_report(*part->owner);
  if (report.queue) {
    stats.command_queue = *report.queue;
    newest_arrived_ = part->tick + *report.queue;
    command_clock_.note_arrival(part->tick, newest_arrived_);
  }
  if (prediction_->reconcile(part->tick - std::max(report.lag, 0), report)) ++stats.mispredictions;
  return true;
}

std::optional<CommandPacket> Session::update(const Input& input, Seconds now, Frame& frame) {
  if (!prediction_) return std::nullopt;
  latch(input, frame);
  const double time = command_clock_.advance(in_ticks(now));
  // However far behind the clock is, the server must hear of some command to say by how much.
  const Tick due = std::max(Tick{static_cast<std::int64_t>(std::floor(time)) + 1}, *newest_report_ + 1);
  const int made = make_commands(input, due);

  const double through = std::clamp(time - static_cast<double>(prediction_->newest().count - 1), 0.0, 1.0);
  eye_fraction_ =
      static_cast<float>(std::min<double>(std::floor(through * kFractionSteps), kFractionSteps - 1)) / kFractionSteps;
  draw(frame, in_ticks(now));
  return made > 0 ? std::optional(pack(made)) : std::nullopt;
}

// The input is a response to the last frame, so a shot is stamped with what that frame showed.
void Session::latch(const Input& input, const Frame& frame) {
  latched_.move.jump |= input.jump;
  if (latched_.trigger) return;
  latched_.set_aim(input.aim);
  if (input.fire && frame.character) latched_.trigger = {frame.view, eye_fraction_};
}

int Session::make_commands(const Input& input, Tick due) {
  prediction_->skip_to(due - CommandPacket::kMaxCommands);
  const std::optional<Trigger> held = input.fire && was_firing_ ? latched_.trigger : std::nullopt;
  was_firing_ = input.fire;
  int made = 0;
  for (; prediction_->newest() < due; ++made) {
    PlayerCommand command = std::exchange(latched_, {{.jump = input.jump}, latched_.yaw, latched_.pitch});
    command.move.set_move(input.move);
    command.move.crouch = input.crouch;
    // A held trigger is held in every command, however many one frame makes.
    if (made > 0 && held) command.trigger = held;
    prediction_->run(command);
    command_clock_.note_made(prediction_->newest());
  }
  if (made > 0) latched_ = {};
  return made;
}

CommandPacket Session::pack(int new_commands) const {
  CommandPacket packet{prediction_->newest(), *view_clock_.newest(), view_clock_.wanted_trail(), synchronized()};
  const std::int64_t unconfirmed = std::max<std::int64_t>(packet.newest_command - newest_arrived_, new_commands);
  const auto wanted = std::min<std::int64_t>({unconfirmed, new_commands + kRedundancy, CommandPacket::kMaxCommands});
  for (; packet.count < wanted; ++packet.count) {
    const PlayerCommand* command = prediction_->command(packet.newest_command - packet.count);
    if (command == nullptr) break;
    packet.commands[packet.count] = *command;
  }
  return packet;
}

void Session::draw(Frame& frame, double local) {
  frame.character = prediction_->character();
  frame.life = prediction_->life();
  if (frame.character) frame.eye = prediction_->eye(eye_fraction_);
  frame.view = view_clock_.advance(local);
  frame.others.clear();
  for (EntityId entity = 0; entity < snapshots_.capacity(); ++entity) {
    if (const auto bracket = snapshots_.bracket(entity, frame.view)) {
      frame.others.push_back(
          {player_of(entity), blend(to_pose(*bracket->from), to_pose(*bracket->to), bracket->fraction)});
    }
  }
}

}  // namespace sightline
