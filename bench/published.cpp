// The published problems beside Coq Interval, IBEX, Sollya and hand-written Arb.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <tuple>

#include "arith/format.h"
#include "bench/by_hand.h"
#include "bench/measure.h"
#include "bench/parts.h"
#include "bench/peers.h"
#include "kernel/replay.h"
#include "lemmas/decide.h"

namespace lemmacert::bench {
namespace {

using language::Claim;

constexpr std::chrono::seconds time_limit{30};
/// Below this a peer's time says little, and ours only has to be below it too.
constexpr double instant = 1e-3;

std::string name_of(const Claim& claim) { return claim.id.substr(claim.id.find('/') + 1); }

/// Arb is given the least accuracy that proves the claim, and its nodes are cached.
Figures time_arb(const by_hand::Integral& integral) {
  long accuracy = 24;
  while (!by_hand::proves(integral, accuracy)) require(++accuracy < 60, "Arb proves no integral");
  return {warm_seconds([&] { std::ignore = by_hand::proves(integral, accuracy); })};
}

Peers peers_for(const Settings& settings, const std::vector<Claim>& claims) {
  std::vector<std::string> names(claims.size());
  std::ranges::transform(claims, names.begin(), name_of);
  Peers peers = settings.peers.empty() ? Peers{{}, "Of the peers, only Arb ran."}
                : settings.recorded    ? recorded_peers(settings.peers)
                                       : measured_peers(settings.peers, names);
  for (const by_hand::Integral& integral : by_hand::published_integrals()) {
    peers.times[std::string(integral.name)].arb =
        best_of_fresh([&] { return time_arb(integral); })[0];
  }
  return peers;
}

/// What the targets are made of.
struct Tally {
  std::size_t proved = 0;
  std::vector<double> over_fastest, over_coq, instant_times;

  void add_targets(std::size_t count, Page& page) const {
    page.add_target("published problems proved within 30 s, and replayed", std::to_string(count),
                    std::to_string(proved), proved == count);
    if (!over_fastest.empty()) {
      page.add_speedup(format_text("over the fastest peer where it takes 1 ms or more: mean of {}",
                                   over_fastest.size()),
                       4, geometric_mean(over_fastest));
      page.add_speedup("the worst of those", 0.5, std::ranges::min(over_fastest));
    }
    if (!instant_times.empty()) {
      page.add_time_limit(format_text("the slowest of the other {}", instant_times.size()), instant,
                          std::ranges::max(instant_times));
    }
    if (!over_coq.empty()) {
      page.add_speedup(
          format_text("search and replay over Coq Interval: mean of {}", over_coq.size()), 5,
          geometric_mean(over_coq));
    }
  }
};

std::vector<std::string> our_cells(const Claim& claim, const PeerTimes& peer, Tally& tally) {
  const ProofTimes ours = time_proof(claim);
  ++tally.proved;
  std::optional<double> over_fastest, over_coq;
  if (const std::optional<double> fastest = peer.fastest()) {
    over_fastest = *fastest / ours.cold;
    if (*fastest >= instant) {
      tally.over_fastest.push_back(*over_fastest);
    } else {
      tally.instant_times.push_back(ours.cold);
    }
  }
  if (peer.coq) over_coq = tally.over_coq.emplace_back(*peer.coq / (ours.cold + ours.replay));
  return {time_text(ours.cold), time_text(ours.warm), time_text(ours.replay),
          ratio_text(over_fastest), ratio_text(over_coq)};
}

}  // namespace

ProofTimes time_proof(const Claim& claim) {
  const Figures times = best_of_fresh([&] {
    kernel::ClaimResult finding;
    const auto decide = [&] { finding = lemmas::decide(claim, time_limit); };
    const double cold = cpu_seconds(decide);
    require(finding.verdict == kernel::Verdict::proved, claim.id + ": " + finding.reason);
    const double replay =
        cpu_seconds([&] { finding = kernel::replay(claim, finding.certificate); });
    return Figures{cold, cold < 0.1 ? warm_seconds(decide) : cold, replay};
  });
  return {times[0], times[1], times[2]};
}

void published(const Settings& settings, Page& page) {
  const std::filesystem::path file = LEMMACERT_SOURCE "/bench/published.claims";
  std::vector<Claim> claims = language::load_claims({&file, 1});
  std::erase_if(claims, [&](const Claim& claim) { return !settings.selects(name_of(claim)); });
  Peers peers = peers_for(settings, claims);

  Table table({"problem", "Coq", "IBEX", "Sollya", "Arb", "cold", "warm", "replay", "over fastest",
               "over Coq"});
  Tally tally;
  for (const Claim& claim : claims) {
    const PeerTimes& peer = peers.times[name_of(claim)];
    std::vector<std::string> cells{name_of(claim), time_text(peer.coq), time_text(peer.ibex),
                                   time_text(peer.sollya), time_text(peer.arb)};
    try {
      std::ranges::move(our_cells(claim, peer, tally), std::back_inserter(cells));
    } catch (const std::runtime_error& error) {
      print_text(stderr, "{}\n", error.what());
      cells.insert(cells.end(), {"fails", "-", "-", "-", "-"});
    }
    table.add(cells);
  }
  page.add_section("published", table.text() + '\n' + peers.origin + '\n');
  tally.add_targets(claims.size(), page);
}

}  // namespace lemmacert::bench
