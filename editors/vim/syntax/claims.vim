" Syntax of lemmacert's claim files.
if exists('b:current_syntax')
  finish
endif

syntax iskeyword @,48-57,_,39,192-255

syntax keyword claimsKeyword import let claim paper unchecked plot source note for assume show
syntax keyword claimsKeyword using repairs special slip variant
syntax keyword claimsOperator in if then else and or not
syntax keyword claimsConstant inf pi true false
syntax keyword claimsFunction sqr sqrt exp expm1 log log1p log2 xlogx sin cos tan asin acos atan
syntax keyword claimsFunction sinh cosh tanh sech asinh acosh atanh erf erfc erfcx erfinv normal_pdf
syntax keyword claimsFunction normal_cdf normal_quantile gamma rgamma lgamma digamma abs sign floor
syntax keyword claimsFunction ceil nearby polygamma factorial binomial min max provided weighted
syntax keyword claimsFunction defined psd pd dirac total_variation wasserstein diff increasing
syntax keyword claimsFunction decreasing convex concave lipschitz sum prod integral root reweight
syntax keyword claimsFunction pushforward at normal uniform exponential poisson bernoulli spin
syntax keyword claimsFunction discrete compound_poisson probabilities measures signed_measures
syntax match claimsFunction /\<\%(E\|P\)\ze\s*\[/

syntax keyword claimsKeyword expect nextgroup=claimsVerdict skipwhite
syntax keyword claimsVerdict contained proved refuted undefined tested
syntax keyword claimsKeyword hint nextgroup=claimsHint skipwhite
syntax keyword claimsHint contained tight split substitute
syntax keyword claimsOperator exists nextgroup=claimsUnique skipwhite
syntax keyword claimsUnique contained unique

syntax match claimsNumber /\%(\<\d\+\%(\.\.\@!\d*\)\=\|\.\@1<!\.\d\+\)\%([eE][-+]\=\d\+\)\=/
syntax region claimsString start=/"/ skip=/\\["\\]/ end=/"/ oneline contains=@Spell
syntax match claimsComment /#.*/ contains=@Spell

highlight default link claimsKeyword Statement
highlight default link claimsOperator Operator
highlight default link claimsUnique Operator
highlight default link claimsConstant Constant
highlight default link claimsFunction Function
highlight default link claimsVerdict Type
highlight default link claimsHint Type
highlight default link claimsNumber Number
highlight default link claimsString String
highlight default link claimsComment Comment

let b:current_syntax = 'claims'
