#include "properties/agreement.h"

#include "kernel/goal.h"

namespace lemmacert::properties {

using language::Expr;
using language::Kind;
using language::Op;

Expr up_to_agreement(const Expr& condition) {
  Expr plain = kernel::push_negations(condition);
  if (plain.is(Kind::provided)) return provided(plain[0], up_to_agreement(plain[1]));
  if (plain.is(Kind::conjunction) || plain.is(Kind::disjunction))
    return map_operands(plain, up_to_agreement);
  if (!plain.is(Kind::equal) && !plain.is(Kind::less_equal)) return plain;

  const Expr excess = plain[0] - plain[1];
  const Expr size = 1 + call(Op::abs, plain[0]) + call(Op::abs, plain[1]);
  return less_equal(plain.is(Kind::equal) ? call(Op::abs, excess) : excess,
                    size / language::Rational(10).pow(agreement_digits));
}

}  // namespace lemmacert::properties
