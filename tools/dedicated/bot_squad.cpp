#include "tools/dedicated/bot_squad.h"

#include <random>

#include "tools/timing.h"

namespace sightline::tools {

BotSquad::BotSquad(SquadSettings settings) : settings_(std::move(settings)) {}

BotSquad::~BotSquad() {
  for (Member& member : members_) member.guest.leave(steady_now());
}

void BotSquad::frame() {
  const std::size_t wanted = has_started() ? settings_.count : std::min<std::size_t>(settings_.count, 1);
  while (members_.size() < wanted && !error_) add_member(steady_now());

  for (std::size_t i = 0; i < members_.size(); ++i) {
    Member& member = members_[i];
    const Seconds now = steady_now();
    while (const auto datagram = member.socket->receive()) member.guest.receive(datagram->from, datagram->bytes, now);
    if (has_started() && !member.bot) member.bot.emplace(settings_.navigation, settings_.seed, i);
    member.guest.update(member.bot ? member.bot->decide(member.guest.client(), now) : Input{}, now);
  }
  if (!has_started() && !members_.empty()) learn_level();
}

void BotSquad::add_member(Seconds now) {
  // A bot's socket is open to the network only if the server is elsewhere.
  const Address& server = settings_.server;
  Address local{server.is_ipv6};
  if (server.is_loopback()) local.host = server.host;
  auto socket = UdpSocket::open(local);

  // Ids must differ from those of bots in other processes.
  std::random_device entropy;
  const TokenTerms terms{
      .client_id = std::uint64_t{entropy()} << 32U | entropy(), .servers = {server}, .timeout = Seconds{5}};
  const Result<ConnectToken> token = issue_token(settings_.credentials, terms, now);
  if (!socket || !token) {
    error_ = socket ? token.error() : socket.error();
    return;
  }
  game::Guest guest(*token, **socket, settings_.world, now);
  members_.push_back({*std::move(socket), std::move(guest)});
}

// Routes take seconds to find on a large level, and the first bot must keep talking meanwhile.
void BotSquad::learn_level() {
  const Client& scout = members_[0].guest.client();
  if (!pending_navigation_.valid()) {
    if (scout.stage() != Client::Stage::kSynchronizing && scout.stage() != Client::Stage::kPlaying) return;
    settings_.world = scout.world();
    pending_navigation_ = std::async(std::launch::async, game::Navigation::build, scout.world(), scout.movement());
  } else if (pending_navigation_.wait_for(Seconds{0}) == std::future_status::ready) {
    settings_.navigation = pending_navigation_.get();
  }
}

bool BotSquad::has_failed() const {
  return (error_ || !members_.empty()) &&
         std::all_of(members_.begin(), members_.end(), [](const Member& m) { return m.guest.failure().has_value(); });
}

SquadReport BotSquad::report() const {
  SquadReport report{.problem = error_ ? error_->message : ""};
  for (const Member& member : members_) {
    const game::Guest& guest = member.guest;
    report.connected += guest.is_playing() ? 1 : 0;
    if (!guest.is_playing() && report.problem.empty()) report.problem = guest.failure().value_or("still joining");
    report.snapshots += guest.client().stats().snapshots;
    report.mispredictions += guest.client().stats().mispredictions;
    report.tally.shots += guest.tally().shots;
    report.tally.hits += guest.tally().hits;
    report.tally.kills += guest.tally().kills;
    report.tally.deaths += guest.tally().deaths;
  }
  return report;
}

}  // namespace sightline::tools
