#include "kernel/compile/binders.h"

#include "arith/deadline.h"
#include "kernel/compile/trace_compound.h"
#include "kernel/compile/trace_enumeration.h"
#include "kernel/compile/trace_extremum.h"
#include "kernel/compile/trace_integral.h"
#include "kernel/compile/trace_joint.h"
#include "kernel/compile/trace_root.h"
#include "kernel/compile/trace_sum.h"

namespace lemmacert::kernel {
namespace {

using language::DistributionKind;
using language::Kind;

arith::Value trace_expectation(Tracer& tracer, const Expr& expectation) {
  switch (expectation.domains()[0].law()) {
    case DistributionKind::normal: return trace_normals(tracer, expectation);
    case DistributionKind::uniform:
    case DistributionKind::exponential: return trace_against_density(tracer, expectation);
    case DistributionKind::poisson:
    case DistributionKind::binomial: return trace_over_integers(tracer, expectation);
    case DistributionKind::compound_poisson: return trace_compound(tracer, expectation);
  }
  throw arith::Unsupported("no rule encloses an expectation under this law");
}

}  // namespace

arith::Value trace_binder(Tracer& tracer, const Expr& binder) {
  switch (binder.kind()) {
    case Kind::sum:
      if (const auto value = trace_enumeration(tracer, binder)) return *value;
      [[fallthrough]];
    case Kind::product: return trace_over_integers(tracer, binder);
    case Kind::integral: return trace_against_density(tracer, binder);
    case Kind::expectation: return trace_expectation(tracer, binder);
    case Kind::component: return trace_root(tracer, binder);
    case Kind::exists:
    case Kind::exists_unique: return trace_existence(tracer, binder);
    case Kind::minimum:
    case Kind::maximum: return trace_extremum(tracer, binder);
    default: throw arith::Unsupported("no rule encloses this construct");
  }
}

}  // namespace lemmacert::kernel
