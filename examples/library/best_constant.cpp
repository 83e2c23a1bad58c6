// Finds the most hundredths C with sin(x) >= C*x on [0, pi/2], and encloses the exact answer.

#include <lemmacert/lemmacert.h>

#include <iostream>
#include <string>

int main() try {
  for (int hundredths = 65; hundredths > 0; --hundredths) {
    const std::string constant = "C = " + std::to_string(hundredths) + "/100";
    const auto claim = lemmacert::Claim::build({.id = constant,
                                                .lets = {constant},
                                                .variables = {"x in [0, pi/2]"},
                                                .shows = {"sin(x) >= C*x"}});
    const lemmacert::Result result = lemmacert::certify(claim);
    std::cout << result << '\n';
    if (result.verdict != lemmacert::Verdict::proved) continue;

    std::cout << "replay: " << name(lemmacert::verify(claim, result.certificate).replay) << '\n';
    break;
  }
  std::cout << "2/pi is in " << lemmacert::enclose("2/pi", {.digits = 20}).text << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
