// QuantLib's Monte Carlo on the daily Asian under Heston: Andersen's scheme, one step a fixing, one core.
// Usage: quantlib-heston PATHS. Prints "seconds price standard_error".
#include <ql/exercise.hpp>
#include <ql/pricingengines/asian/mc_discr_arith_av_price_heston.hpp>
#include <ql/quotes/simplequote.hpp>
#include <ql/termstructures/yield/flatforward.hpp>
#include <ql/time/daycounters/actual365fixed.hpp>
#include <cstdio>
#include <ctime>
using namespace QuantLib;

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  const Size paths = atol(argv[1]), steps = 252;
  Date today(4, January, 2027);
  Settings::instance().evaluationDate() = today;
  const double scale = 365.0 / steps;  // every parameter but rho scaled so that 252 days act as one year
  auto flat = [&](Rate r) { return Handle<YieldTermStructure>(ext::make_shared<FlatForward>(today, r, Actual365Fixed())); };
  auto process = ext::make_shared<HestonProcess>(
      flat(0.05 * scale), flat(0), Handle<Quote>(ext::make_shared<SimpleQuote>(100)), 0.04 * scale, 1.5 * scale,
      0.04 * scale, 0.5 * scale, -0.7, HestonProcess::QuadraticExponentialMartingale);
  std::vector<Date> dates;
  for (Size i = 1; i <= steps; i++) dates.push_back(today + i);
  DiscreteAveragingAsianOption asian(Average::Arithmetic, 0, 0, dates, ext::make_shared<PlainVanillaPayoff>(Option::Call, 100),
                                     ext::make_shared<EuropeanExercise>(today + steps));
  asian.setPricingEngine(MakeMCDiscreteArithmeticAPHestonEngine<PseudoRandom>(process).withSamples(paths).withSeed(1));
  clock_t start = clock();
  double price = asian.NPV(), seconds = double(clock() - start) / CLOCKS_PER_SEC;
  printf("%.6f %.10f %.10f\n", seconds, price, asian.errorEstimate());
}
