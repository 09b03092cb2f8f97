name: Decision trees
cards:
  - id: dt-supervised
    topic: basics
    source: [Ch5 Q1, Ch5 Q2]
    front: What does a supervised method learn from, and what does it learn?
    back: |
      It learns from training examples whose target values (labels) are known. It learns a function from the features to the target, to use on new examples.

        income, debt, age  ──▶  model  ──▶  repays the loan?
        (features)                          (target)

  - id: dt-unsupervised
    topic: basics
    source: [Ch5 Q1]
    front: How does unsupervised learning differ from supervised learning?
    back: |
      It has no target labels. It looks for structure in the data itself, as clustering and association rules do.

      What it finds, such as each customer's cluster, can then be a feature for a supervised method.

  - id: dt-task-types
    topic: basics
    source: [Ch5 Q3]
    front: What is the difference between classification and regression?
    back: |
      Classification predicts a category; regression predicts a number. Both are supervised.

        Will it rain tomorrow?     classification
        How many mm will fall?     regression

  - id: dt-what-is-a-tree
    topic: basics
    source: [Decision Trees Q1]
    front: What is a decision tree?
    back: |
      A model that predicts by asking a series of questions about an example's features. Each answer decides what is asked next, until a prediction is reached.

                   Raining?
             yes ┌────┴────┐ no
                Bus       Far?
                     yes ┌─┴─┐ no
                       Bike  Walk
    caution: '"Sorting things by parameters" is too vague: say that inner nodes test features and leaves predict.'

  - id: dt-nodes-leaves
    topic: basics
    source: [Ch5 Q4, Decision Trees Q1]
    cloze: In a decision tree, each inner node {{c1::tests a feature (attribute)::does what?}}, and each leaf {{c2::gives a prediction, such as a class label::does what?}}.
    back: |
      The top node, where every example starts, is the root.

  - id: dt-edges
    topic: basics
    source: [Ch5 Q4]
    front: What does an edge (branch) of a decision tree stand for?
    back: |
      One outcome of the test at the node above it.

        a single value     Outlook = sunny
        a range            Age ≤ 30
        a set of values    Colour in {red, blue}
    caution: Often given as "one value of the attribute", but a range or a set of values is possible too.

  - id: dt-classify
    topic: basics
    source: [Decision Trees Q1, Ch5 Q4]
    front: How does a decision tree classify a new example?
    back: |
      Start at the root, follow the branch that matches the example at each test, and give the label of the leaf you reach.

                   Raining?
             yes ┌────┴────┐ no
                Bus       Far?
                     yes ┌─┴─┐ no
                       Bike  Walk

      Raining = no and Far = yes leads to Bike.

  - id: dt-non-numeric
    topic: basics
    source: [Decision Trees Q19]
    front: What kind of data can a decision tree use directly that a neural network (MLP) cannot?
    back: |
      Categorical (non-numeric) data, such as colour or job. A tree just branches on the value, while an MLP does arithmetic on its inputs.
    caution: It is often said that an MLP cannot take such data at all; it can, once the data is encoded as numbers (one-hot, say).

  - id: dt-pure
    topic: impurity
    source: [Ch5 Q6]
    cloze: A group of examples is called pure when {{c1::they all have the same class (target value)}}.
    back: |2
        yes yes yes yes    pure
        yes yes yes no     impure
        yes yes no  no     as impure as two classes can be

  - id: dt-information
    topic: impurity
    source: [Decision Trees Q2, Decision Trees Q3]
    tags: [formula]
    front: How much information, in bits, is in a message x that has probability p?
    back: |
      I(x) = −log₂ p = log₂(1/p). The rarer the message, the more it tells you.

        p      1    1/2    1/4    1/8
        bits   0     1      2      3
    caution: 'Information is not "inversely proportional" to p: halving p adds one bit, rather than doubling the bits.'

  - id: dt-entropy-measures
    topic: impurity
    source: [Ch5 Q8]
    front: What does the entropy of a set of labelled examples measure?
    back: |
      Its impurity: how mixed the classes are, and so how uncertain you are about the class of an example picked at random.

      A tree aims for groups with low entropy.

  - id: dt-entropy-formula
    topic: impurity
    source: [Decision Trees Q3, Decision Trees Q4, Ch5 Q8]
    tags: [formula]
    front: What is the formula for the entropy of a set S?
    back: |
      H(S) = −Σ pᵢ log₂ pᵢ, where pᵢ is the share of class i.

        9 yes, 5 no:
        −(9/14) log₂(9/14) − (5/14) log₂(5/14) = 0.940 bits
    caution: 'Not "the sum of each class''s entropy": a class contributes a term −p log₂ p, and only the whole set has an entropy.'

  - id: dt-entropy-base
    topic: impurity
    source: [Ch5 Q8, Decision Trees Q3]
    front: Which base of logarithm gives entropy in bits?
    back: |
      Base 2, however many classes there are. On a calculator, log₂ x = ln x / ln 2.

        9 yes, 5 no:   log₂    0.940 bits
                       ln      0.652 (not bits)
                       log₁₀   0.283 (not bits)
    caution: The formula is often written with a bare "log"; read it as log₂, not as the calculator's log key.

  - id: dt-entropy-pure
    topic: impurity
    source: [Ch5 Q8, Ch5 Q6]
    front: What is the entropy of a pure set, in which every example has the same class?
    back: |
      0 bits: there is no uncertainty about the class.

        4 yes, 0 no:  −1 × log₂ 1 = 0

      A class with no examples adds nothing, as 0 log₂ 0 is taken to be 0.

  - id: dt-entropy-binary
    topic: impurity
    source: [Decision Trees Q5, Decision Trees Q4]
    tags: [formula]
    front: A set has two classes, and one of them has share p. What is the formula for its entropy in bits, in terms of p?
    back: |
      H = −p log₂(p) − (1 − p) log₂(1 − p)

      The shares add up to 1, so the other class has share 1 − p.

        p    0     0.1     0.25    0.5    0.75    0.9     1
        H    0    0.469   0.811     1    0.811   0.469    0

  - id: dt-gini-formula
    topic: impurity
    source: [Decision Trees Q12]
    tags: [formula]
    front: What is the formula for the Gini impurity of a set S?
    back: |
      Gini(S) = 1 − Σ pᵢ², where pᵢ is the share of class i. This is the same as Σ pᵢ(1 − pᵢ), and is 0 for a pure set.

        9 yes, 5 no:  1 − (9/14)² − (5/14)² = 0.459

  - id: dt-gini-binary
    topic: impurity
    source: [Decision Trees Q12]
    tags: [formula]
    front: A set has two classes, and one of them has share p. What is the formula for its Gini impurity, in terms of p?
    back: |
      Gini = 2p(1 − p)

      This is 1 − p² − (1 − p)² simplified. Each class contributes p(1 − p), hence the 2.

        1 yes, 3 no:  2 × 0.25 × 0.75 = 0.375

  - id: dt-entropy-meaning
    topic: impurity
    source: [Decision Trees Q3]
    cloze: Entropy is the expected value of {{c1::the information I(x) = −log₂ p of an outcome::what?}}.
    back: |
      H = E[I]: weight each outcome's information by its probability, and add.

        p = 1/2, 1/4, 1/4:  1/2 × 1 + 1/4 × 2 + 1/4 × 2 = 1.5 bits

  - id: dt-entropy-low
    topic: impurity
    source: [Ch5 Q8]
    front: What does the class histogram of a low-entropy set look like?
    back: |
      Peaked: most examples fall in one class or a few. A flat histogram has the highest entropy.

        low, 0.469 bits       high, 1 bit
        yes █████████         yes █████
        no  █                 no  █████
    caution: Low entropy is sometimes called a "varied" distribution; it means concentrated on few classes.

  - id: dt-entropy-max
    topic: impurity
    source: [Ch5 Q8]
    tags: [formula]
    cloze: With k classes, the largest possible entropy is {{c1::log₂ k}} bits.
    back: |
      It is reached when all classes are equally common. So entropy can be more than 1.

        classes    2      3      4
        bits       1    1.585    2

  - id: dt-gini-max
    topic: impurity
    source: [Decision Trees Q12]
    tags: [formula]
    cloze: With k classes, the largest possible Gini impurity is {{c1::1 − 1/k}}.
    back: |
      It is reached when all classes are equally common. With two classes it is 0.5, not 1.

  - id: dt-gini-meaning
    topic: impurity
    source: [Decision Trees Q12]
    front: Gini impurity is the probability of what?
    back: |
      That two examples drawn at random from the set, with replacement, have different classes.

      Σ pᵢ² is the chance that they match, so 1 − Σ pᵢ² is the chance that they differ.

      Equally right: the chance of mislabelling a random example, if you draw its label at random using the class shares.

  - id: dt-code-length
    topic: impurity
    source: [Decision Trees Q5]
    front: What does the entropy H of a source of independent symbols tell you about compressing its messages?
    back: |
      H is the lower bound on the mean number of bits per symbol: no lossless code does better on average. Good codes approach it by giving common symbols short codewords.

        symbol    A     B     C
        p        1/2   1/4   1/4     H = 1.5 bits
        code      0    10    11      mean length = 1.5 bits
    caution: p₀ + p₁ = 1 only relates two symbols' probabilities; the link to compression is this bound.

  - id: dt-why-purity
    topic: splits
    source: [Ch5 Q7, Ch5 Q6]
    front: Why do we need a numerical measure of purity to choose a split, rather than just looking for pure groups?
    back: |
      Real data seldom splits into perfectly pure groups, so we must rank imperfect splits.

      A measure also lets us compare different kinds of split: two-way, many-way, and cuts in a continuous feature.

  - id: dt-remainder
    topic: splits
    source: [Ch5 Q9, Decision Trees Q7]
    tags: [formula]
    front: A split divides a set S into children Sᵥ. How do you work out the entropy that is left after it (the remainder)?
    back: |
      Take the mean of the children's entropies, each weighted by its share of the rows.

        Remainder = Σ (|Sᵥ| / |S|) × H(Sᵥ)

        child 1:  2 yes, 0 no    H = 0
        child 2:  2 yes, 4 no    H = 0.918
        Remainder = (2/8) × 0 + (6/8) × 0.918 ≈ 0.689
    caution: The weight is sometimes miswritten as the child itself; it is the child's share of the parent's rows.

  - id: dt-gain-formula
    topic: splits
    source: [Decision Trees Q7, Ch5 Q9]
    tags: [formula]
    front: What is the formula for the information gain of splitting a set S on a feature F?
    back: |
      The parent's entropy minus the weighted mean entropy of its children.

        Gain(S, F) = H(S) − Σ (|Sᵥ| / |S|) × H(Sᵥ)

      The sum is over the values v of F, and Sᵥ is the rows with F = v.

        (4 yes, 4 no) splits into (2 yes, 0 no) and (2 yes, 4 no)
        Gain = 1 − 0.689 = 0.311 bits

  - id: dt-best-feature
    topic: splits
    source: [Decision Trees Q6, Decision Trees Q18, Ch5 Q6]
    front: When a tree is grown using entropy, which feature is chosen to split a node?
    back: |
      The one with the highest information gain on that node's rows. It is also the one with the lowest remainder: the purest children.

        feature     remainder    gain     (parent: 0.940)
        Outlook       0.694      0.247    ◀ chosen
        Humidity      0.788      0.152
        Wind          0.892      0.048

      The gains were worked out before rounding.
    caution: '"The greatest change in entropy" means the greatest fall.'

  - id: dt-gain-range
    topic: splits
    source: [Decision Trees Q7, Ch5 Q9]
    cloze: The information gain of a split is never less than {{c1::0}} and never more than {{c2::the parent's entropy::which entropy?}}.
    back: |
      The low end: every child has the same class shares as the parent. The high end: every child is pure.

      One child can be less pure than its parent, but the weighted mean cannot.

  - id: dt-gain-lower-node
    topic: splits
    source: [Decision Trees Q9, Ch5 Q10]
    front: When you work out an information gain at a node below the root, which entropy do you subtract the remainder from?
    back: |
      That node's own entropy, from only the rows that reach it. The weights are shares of those rows too.

        root:         9 yes, 5 no    H = 0.940
        Sunny node:   2 yes, 3 no    H = 0.971  ◀ use this under Sunny

  - id: dt-gini-gain
    topic: splits
    source: [Decision Trees Q13]
    tags: [formula]
    front: What is the formula for the Gini gain of splitting a set S on a feature F?
    back: |
      The parent's Gini minus the weighted mean Gini of its children Sᵥ. The highest gain wins.

        Gini gain = Gini(S) − Σ (|Sᵥ| / |S|) × Gini(Sᵥ)

        (4 yes, 4 no) splits into (2 yes, 0 no) and (2 yes, 4 no)
        0.5 − [(2/8) × 0 + (6/8) × 0.444] = 0.167
    caution: Your class may call this the "Gini split"; other books give that name to the weighted child Gini alone, which is minimised.

  - id: dt-id3-principle
    topic: trees
    source: [Decision Trees Q8, Decision Trees Q18]
    cloze: ID3 (Iterative Dichotomiser 3) splits each node on the feature with the {{c1::highest information gain::which score?}}.
    caution: You may hear "entropy gain", but entropy falls; what is gained is information.

  - id: dt-id3-steps
    topic: trees
    source: [Decision Trees Q9, Ch5 Q10]
    front: What are the steps of ID3 at a node?
    back: |
      1. If the rows all share one class, or no features are left, make a leaf with the most common class.
      2. Otherwise work out each remaining feature's information gain.
      3. Split on the best feature, with one branch for each value.
      4. Repeat in each branch, on its rows and without that feature. An empty branch becomes a leaf with this node's most common class.
    caution: '"Calculate the entropy of each attribute" means the target''s entropy within each of its branches, not the entropy of the attribute''s own column.'

  - id: dt-id3-subset
    topic: trees
    source: [Decision Trees Q9]
    front: ID3 has split a set S on a feature F. Which rows and which features are passed down the branch F = f?
    back: |
      The rows of S that have F = f, and all the features still available except F.

      F is dropped because those rows all agree on it. Other parts of the tree that do not lie below this test can still use it.
    caution: 'The branch''s subset is not "S with F removed": selecting the rows and dropping the feature are separate steps.'

  - id: dt-stopping
    topic: trees
    source: [Ch5 Q11, Decision Trees Q9]
    front: In which three cases does basic ID3 stop and make a leaf?
    back: |
      1. The node is pure: its rows all have the same class.
      2. No features are left to test on this path.
      3. The branch is empty: no training row reaches it.
    caution: '"When no attributes are left" is often given alone, but it is only one of the three.'

  - id: dt-noisy-leaf
    topic: trees
    source: [Decision Trees Q9, Decision Trees Q10]
    cloze: When ID3 has no features left and a node's rows still disagree, it makes a leaf labelled with {{c1::the most common class among those rows}}.
    back: |
      This is how it copes with noisy data, where identical rows have different labels. 3 yes and 1 no gives the leaf "yes".

  - id: dt-empty-branch
    topic: trees
    source: [Decision Trees Q9, Ch5 Q11]
    cloze: In ID3, a branch that no training row reaches becomes a leaf labelled with {{c1::the most common class at its parent node}}.
    back: |
      A new example may still have that value, so the branch needs a prediction.
    caution: Short versions of the algorithm leave this case out.

  - id: dt-unused-features
    topic: trees
    source: [Decision Trees Q10]
    front: Must a tree grown by ID3 test every feature?
    back: |
      No. A branch ends as soon as it is pure, so some features may never be tested. If one feature separates the classes perfectly, the tree needs just that one test.
    caution: ID3 is sometimes said to "always use the features"; it keeps splitting only while a node is impure and features remain.

  - id: dt-boolean
    topic: trees
    source: [Ch5 Q5]
    front: Which Boolean functions of its input features can a decision tree represent?
    back: |
      All of them, including AND, OR and XOR. At worst, give each row of the truth table its own path.

           A AND B           A OR B            A XOR B
              A                A                  A
          0 ┌─┴─┐ 1        0 ┌─┴─┐ 1        0 ┌───┴───┐ 1
           no   B            B  yes           B       B
             0 ┌┴┐ 1      0 ┌┴┐ 1          0 ┌┴┐ 1 0 ┌┴┐ 1
              no yes       no yes           no yes yes no

  - id: dt-tree-to-formula
    topic: trees
    source: [Ch5 Q5]
    front: How do you turn a tree with yes and no leaves into a Boolean formula for "yes"?
    back: |
      Join the tests along each path to a yes leaf with AND, then join those paths with OR.

        one path to yes:   A = 1, B = 0
        the other:         A = 0, B = 1
        formula:           (A AND NOT B) OR (NOT A AND B)

  - id: dt-xor-gain
    topic: trees
    source: [Ch5 Q5]
    front: The data is the four rows of the truth table for A XOR B. What is the information gain of A, or of B, at the root?
    back: |
      0 for both. Either split leaves 1 yes and 1 no in each child, so the entropy stays at 1 bit.

      Yet testing A and then B classifies every row correctly.
    caution: A tree can represent XOR, but gain gives no hint of it at the root, and stopping at zero gain would miss it.

  - id: dt-greedy
    topic: trees
    source: [Decision Trees Q10, Decision Trees Q14, Ch5 Q12]
    front: What does it mean to say that ID3 is greedy?
    back: |
      It takes the split that scores best right now, without looking ahead, and never goes back to change it.

      So it can end at a local optimum: the tree need not be the smallest or the most accurate one possible.

  - id: dt-cart-course
    topic: trees
    source: [Decision Trees Q11, Decision Trees Q14]
    cloze: In its simplified classroom form, CART is ID3 with {{c1::Gini impurity}} in place of entropy.
    caution: That is the course's version; Breiman's full CART also splits only in two, does regression and prunes.

  - id: dt-cart-greedy
    topic: trees
    source: [Decision Trees Q14]
    front: Does choosing splits by Gini impurity instead of entropy avoid local optima? Why?
    back: |
      No. The search is still greedy, one split at a time; only the score has changed. CART and ID3 can both miss the best tree.

      This is one reason to grow many different trees and combine them.
    caution: '"ID3 and Gini" are not two algorithms: Gini is a measure, and the algorithm that uses it is CART.'

  - id: dt-overfitting
    topic: overfitting
    source: [Ch5 Q12, Ch5 Q13, Decision Trees Q10]
    front: What is overfitting?
    back: |
      Fitting the noise and accidents of the training data, so that the model does well there but worse on new data than a simpler one would.

        depth    training error    error on new data
          1           25%                27%     too simple
          3           10%                14%
          9            0%                23%     overfitted

  - id: dt-why-trees-overfit
    topic: overfitting
    source: [Decision Trees Q10, Ch5 Q12]
    front: Why does a fully grown decision tree tend to overfit?
    back: |
      It keeps splitting until its leaves are pure, if it can. The deep splits rest on only a few rows, so they often fit noise rather than a real pattern.

  - id: dt-data-split
    topic: overfitting
    source: [Ch5 Q17]
    front: What are the training, validation and test sets each used for?
    back: |
      • Training: fitting the model, such as choosing a tree's splits.
      • Validation: comparing models and tuning hyperparameters, the settings fixed before training, such as maximum depth.
      • Test: estimating, once and at the end, how the final model does on unseen data.

      No row belongs to more than one of them.

  - id: dt-test-once
    topic: overfitting
    source: [Ch5 Q17]
    front: Why must you not use the test set to choose a model's settings?
    back: |
      The test score would become too optimistic. The winning settings would partly fit the luck of those rows, so they would no longer count as unseen data.

  - id: dt-cross-validation
    topic: overfitting
    source: [Ch5 Q17]
    front: How does k-fold cross-validation work?
    back: |
      Divide the data into k folds of about equal size. Train k times, each time validating on a different fold and training on the rest. Average the k scores.

        100 rows, k = 5:  5 models, each trained on 80 rows
                          and validated on the other 20

  - id: dt-best-depth
    topic: overfitting
    source: [Ch5 Q13, Ch5 Q17]
    cloze: To choose a tree's maximum depth, take the depth with the lowest error on the {{c1::validation}} set.
    back: |
      Training error never rises as a tree grows deeper, so it would favour the biggest tree. The test set is saved for the end.

  - id: dt-many-values
    topic: splits
    source: [Ch5 Q12]
    front: Why does information gain favour attributes with many values?
    back: |
      They cut the data into tiny groups, which are often pure just by chance.

      A row ID is the extreme case. Each child holds one row, so the remainder is 0 and the gain is the highest possible, yet it predicts nothing about new rows.
    caution: 'The gain is not high "due to overfitting": the inflated gain comes first, and causes the overfitting.'

  - id: dt-split-information
    topic: splits
    source: [Ch5 Q14, Ch5 Q12]
    tags: [formula]
    front: What is the formula for the split information of a feature F that divides a set S into children Sᵥ?
    back: |
      It is the entropy of the branch sizes, ignoring the classes.

        SplitInfo = −Σ (|Sᵥ| / |S|) × log₂(|Sᵥ| / |S|)

        8 rows into 2 and 6:       0.811
        8 rows into 4 and 4:       1
        8 rows into 8 branches:    3

  - id: dt-gain-ratio
    topic: splits
    source: [Ch5 Q14, Ch5 Q12]
    tags: [formula]
    front: What is the formula for the gain ratio?
    back: |
      Gain ratio = information gain / split information

      Many small branches make the split information large, so dividing by it reduces the bias towards many-valued attributes.

        gain 0.311, branches of 2 and 6 rows:  0.311 / 0.811 ≈ 0.38
    caution: Gain ratio is sometimes said to be how continuous values are handled; thresholds do that.

  - id: dt-id-can-win
    topic: splits
    source: [Ch5 Q14, Ch5 Q12]
    front: Does using gain ratio guarantee that an ID column will not be chosen for a split?
    back: |
      No. It reduces the bias but does not remove it, so drop identifiers before training. On the classic 14-row weather table:

        feature    gain    split info    gain ratio
        Day ID     0.940     3.807         0.247    ◀ still ahead
        Outlook    0.247     1.577         0.156

  - id: dt-threshold
    topic: splits
    source: [Ch5 Q14, Ch5 Q7]
    front: How does C4.5, the successor to ID3, pick a threshold t for a continuous feature x?
    back: |
      It sorts the rows by x, tries a cut (x ≤ t against x > t) between neighbouring distinct values, and keeps the cut with the highest information gain.

        x        10    20  │  30    40
        class    no    no  │  yes   yes      midpoint t = 25

      Textbooks take the midpoint; the C4.5 program reports a value seen in the data (here 20). Both split the training rows alike.
    caution: Thresholds, not gain ratio, are what handle continuous values.

  - id: dt-threshold-candidates
    topic: splits
    source: [Ch5 Q14, Ch5 Q7]
    front: With the rows sorted by a continuous feature, which cuts need checking to find the one with the highest information gain?
    back: |
      Only those where the class changes. The best gain is always found at one of these, so cuts inside a run of one class can be skipped.

        x        10    20  │  30    40  │  50
        class    no    no  │  yes   yes │  no      try 25 and 45

      If rows with the same x have different classes, try both sides of that value.

  - id: dt-missing-gain
    topic: splits
    source: [Ch5 Q14, Decision Trees Q10]
    tags: [formula]
    front: How does C4.5 work out the information gain of a feature whose value is missing in some rows?
    back: |
      It finds the gain using only the rows where the value is known, then multiplies by the fraction of rows that are known.

        known in 8 of 10 rows, gain on those 8 = 0.311
        gain = (8/10) × 0.311 = 0.249

  - id: dt-variance-reduction
    topic: splits
    source: [Ch5 Q3, Decision Trees Q11]
    tags: [formula]
    front: In a regression tree, where each leaf predicts the mean target of its rows, how is a split scored?
    back: |
      By variance reduction: the target's variance in the parent minus its weighted mean variance in the children. Here variance is the mean squared distance from the mean.

        {1, 3, 7, 9} splits into {1, 3} and {7, 9}
        10 − [(2/4) × 1 + (2/4) × 1] = 9

  - id: dt-regression-steps
    topic: trees
    source: [Ch5 Q16, Ch5 Q3]
    front: Why is a single regression tree poor at fitting a smooth, continuous function?
    back: |
      Each leaf predicts one constant, so the output is a staircase. It takes many leaves to follow a slope, and the prediction stays flat beyond the range of the training data.

  - id: dt-pre-post-pruning
    topic: overfitting
    source: [Ch5 Q13]
    front: What is the difference between pre-pruning and post-pruning?
    back: |
      Pre-pruning stops the tree growing early. Post-pruning grows the full tree, then replaces unhelpful subtrees with leaves.

      Both fight overfitting. Pre-pruning is cheaper, but can miss a weak split that leads to good ones, as with XOR.

  - id: dt-early-stopping
    topic: overfitting
    source: [Ch5 Q13]
    front: Name three rules that fight overfitting by stopping a tree's growth early.
    back: |
      Any three of:
      • Cap the depth.
      • Cap the number of leaves.
      • Split only when the split is statistically significant.
      • Require a minimum number of rows in each leaf.
      • Require a minimum gain.

  - id: dt-chi-square
    topic: overfitting
    source: [Ch5 Q13]
    tags: [formula]
    front: How does a chi-square test decide whether a split is worth making?
    back: |
      It keeps the split only if the children's class counts differ from chance by enough for χ² to exceed a critical value.

        χ² = Σ (observed − expected)² / expected
        expected = rows in the child × the class's share in the parent
        degrees of freedom = (branches − 1) × (classes − 1)

      Sum over every class in every child. With 1 degree of freedom, the critical value at the 5% level is 3.841.

  - id: dt-reduced-error
    topic: overfitting
    source: [Ch5 Q13, Ch5 Q17]
    front: In reduced-error pruning, when is a subtree replaced by a leaf?
    back: |
      When the leaf makes no more errors than the subtree on the validation set. The leaf takes the majority class of the node's training rows.

        validation errors:  subtree 4, leaf 3    prune
                            subtree 4, leaf 4    prune (simpler)
                            subtree 4, leaf 5    keep

  - id: dt-cost-complexity
    topic: overfitting
    source: [Ch5 Q13, Decision Trees Q11]
    tags: [formula]
    front: What quantity does cost-complexity pruning minimise?
    back: |
      Training error + α × number of leaves. The larger α is, the more each leaf costs and the smaller the tree that wins.

        α = 0.02     error    leaves    cost
        full tree    0.10       6       0.22
        pruned       0.14       3       0.20    ◀ better

      α is chosen on a validation set or by cross-validation.

  - id: dt-pessimistic-error
    topic: overfitting
    source: [Ch5 Q13, Ch5 Q14]
    front: How does pessimistic pruning judge a subtree without a validation set?
    back: |
      It raises the training error to allow for its optimism, and prunes if a single leaf's raised error is no worse than the subtree's.

      A simple version adds 0.5 errors for each leaf:

        subtree, 4 leaves, 3 errors:   3 + 4 × 0.5 = 5
        single leaf, 4 errors:         4 + 1 × 0.5 = 4.5    prune

      C4.5 instead uses an upper confidence limit on each leaf's error rate.

  - id: dt-c45
    topic: trees
    source: [Ch5 Q14, Decision Trees Q10]
    front: What four main things does C4.5 add to ID3?
    back: |
      • Continuous features, split at thresholds.
      • Training rows with missing values.
      • Gain ratio, to reduce the bias towards many-valued attributes.
      • Pruning after the tree is grown.
    caution: Pruning, continuous values and missing values are sometimes listed as traits of ID3; basic ID3 has none of them.

  - id: dt-cart-breiman
    topic: trees
    source: [Decision Trees Q11]
    front: Apart from using Gini impurity, how does Breiman's CART differ from ID3? Give three ways.
    back: |
      • Every split is binary.
      • It does regression too: CART is Classification And Regression Trees.
      • It prunes the grown tree, by cost-complexity.

      Also right: it handles continuous features and missing values.
    caution: The course's CART is simply ID3 with Gini, one branch per value, so check which version a question means.

  - id: dt-binary-split
    topic: splits
    source: [Decision Trees Q11, Decision Trees Q13]
    front: How does Breiman's CART split on a categorical feature with three or more values?
    back: |
      It divides the values into two groups, choosing the grouping with the lowest weighted child Gini.

        {red} | {green, blue}
        {green} | {red, blue}
        {blue} | {red, green}

      With k values there are 2ᵏ⁻¹ − 1 groupings.

  - id: dt-single-tree-strengths
    topic: trees
    source: [Ch5 Q16]
    front: What are the main strengths of a single decision tree? Give three.
    back: |
      Any three of:
      • A small tree is easy to read and explain.
      • It is fast to train and to use.
      • It takes categorical and numeric features, with no scaling.
      • It tolerates some noise, especially once pruned.
    caution: Such a list is sometimes given as the advantages of ensembles of trees, but it describes one tree; an ensemble copes with noise too, but is slower and harder to read.

  - id: dt-ensemble
    topic: ensembles
    source: [Decision Trees Q17]
    cloze: A model that combines the predictions of many models is called {{c1::an ensemble}}.
    back: |
      It helps when the members make different mistakes, so that the others outvote each one's errors.

  - id: dt-high-variance
    topic: ensembles
    source: [Ch5 Q16, Decision Trees Q14]
    front: What does it mean to say that a deep decision tree has high variance?
    back: |
      A small change in the training data can give a very different tree, with different predictions. One changed split near the root can alter everything below it.

  - id: dt-bootstrap
    topic: ensembles
    source: [Decision Trees Q16, Ch5 Q15]
    front: How is a bootstrap sample drawn from a training set of n rows?
    back: |
      Draw n rows at random with replacement. Some rows usually appear more than once, and others not at all.

        rows        1 2 3 4 5 6
        sample      1 1 3 4 4 6
        left out    2 5
    caution: It is often called a "random subset" or "fraction" of the rows, which hides that they are drawn with replacement.

  - id: dt-bagging
    topic: ensembles
    source: [Ch5 Q15]
    front: What is bagging (bootstrap aggregating) of trees?
    back: |
      Training each of many trees on its own bootstrap sample, then combining their predictions: a vote for classification, the mean for regression.
    caution: The "random training samples" are drawn with replacement.

  - id: dt-forest
    topic: ensembles
    source: [Decision Trees Q15, Ch5 Q15]
    front: What is a random forest?
    back: |
      An ensemble of many decision trees, each grown on its own bootstrap sample and with a random choice of the features it may split on. The trees vote, or are averaged for regression.

  - id: dt-forest-features
    topic: ensembles
    source: [Decision Trees Q15, Ch5 Q15]
    front: In Breiman's random forest, when is a random subset of the features drawn?
    back: |
      Afresh at every split. The node takes the best split among only those features. This is what a forest adds to bagging.

      For classification, a common choice is √d of the d features, such as 4 of 16.
    caution: Your class may draw the features once per tree; that variant is the random subspace method.

  - id: dt-forest-randomness
    topic: ensembles
    source: [Decision Trees Q16]
    front: What are the two sources of randomness in a random forest?
    back: |
      • The rows: each tree trains on a bootstrap sample.
      • The features: each split considers only a random subset.
    caution: The "random subset of training points" is drawn with replacement, so rows can repeat.

  - id: dt-decorrelate
    topic: ensembles
    source: [Ch5 Q15, Decision Trees Q14]
    cloze: A random forest limits the features on offer at each split so that its trees are {{c1::less correlated (less alike)::how, relative to each other?}}.
    back: |
      Otherwise one strong feature could head nearly every tree. The trees would then make the same mistakes, and combining them would help little.

  - id: dt-feature-chance
    topic: ensembles
    source: [Ch5 Q15, Decision Trees Q16]
    tags: [formula]
    cloze: A split in a random forest is offered m of the d features, chosen at random. The chance that one particular feature is among them is {{c1::m / d}}.
    back: |
      With 4 of 16 features, it is offered at a given split with probability 0.25.

  - id: dt-vote
    topic: ensembles
    source: [Decision Trees Q17]
    front: How does a random forest turn its trees' predicted classes into one answer?
    back: |
      By majority vote: each tree has one vote, and the class with the most votes wins. This is hard voting.

        yes, no, yes, yes, no   ──▶   yes, by 3 votes to 2
    caution: A forest's trees are often called "weak classifiers", but they are deep and high in variance, not weak in boosting's sense of barely beating chance.

  - id: dt-soft-vote
    topic: ensembles
    source: [Decision Trees Q17, Ch5 Q15]
    front: What is soft voting in an ensemble?
    back: |
      Averaging the members' class probabilities, and picking the class with the highest mean. It can disagree with a hard (majority) vote.

        three trees give P(yes) = 0.6, 0.6, 0.1
        hard vote:  yes, by 2 to 1
        soft vote:  no, as the mean P(yes) is 0.433

  - id: dt-majority-accuracy
    topic: ensembles
    source: [Decision Trees Q17]
    tags: [formula]
    front: Three classifiers vote on a two-class problem. Each is right with probability p, independently. What is the chance that the majority is right?
    back: |
      p³ + 3p²(1 − p): either all three are right, or exactly two are.

        p = 0.7:  0.343 + 0.441 = 0.784

      For p between 0.5 and 1 this beats a single voter. Real trees make correlated errors, so they usually gain less.

  - id: dt-left-out
    topic: ensembles
    source: [Decision Trees Q16, Ch5 Q15]
    tags: [formula]
    front: What is the chance that a given row is left out of a bootstrap sample of n draws from n rows?
    back: |
      (1 − 1/n)ⁿ, since each of the n draws misses it with probability 1 − 1/n.

        n = 10:     0.349
        large n:    1/e ≈ 0.368

      So for large n, about 63% of the rows appear at least once.

  - id: dt-out-of-bag
    topic: ensembles
    source: [Ch5 Q15, Ch5 Q17]
    front: How is the out-of-bag error of a forest worked out?
    back: |
      Predict each training row by a vote of only those trees whose bootstrap samples left it out. The error is the share of these rows predicted wrongly.

      It estimates the error on new data without a separate validation set.

  - id: dt-ensemble-gain
    topic: ensembles
    source: [Ch5 Q16]
    cloze: Compared with one deep tree, bagging usually predicts better because it lowers {{c1::variance::bias or variance?}}.
    back: |
      Each tree fits different noise, and much of that cancels out when they are combined. Bias, the systematic error that the trees share, stays much the same.

  - id: dt-ensemble-cost
    topic: ensembles
    source: [Ch5 Q16]
    front: What do you give up by using a forest instead of a single tree?
    back: |
      Interpretability: you can read one small tree, but not hundreds. A forest also takes more time and memory.
    caution: Interpretability is sometimes listed as an advantage of ensembles; it belongs to the single tree.

  - id: dt-confusion-matrix
    topic: evaluation
    source: [Ch5 Q18]
    front: What does a two-class confusion matrix show, and what are its four cells?
    back: |
      Counts of examples by actual class and predicted class.

                    predicted +            predicted −
                  ┌──────────────────────┬──────────────────────┐
        actual +  │ true positive (TP)   │ false negative (FN)  │
                  ├──────────────────────┼──────────────────────┤
        actual −  │ false positive (FP)  │ true negative (TN)   │
                  └──────────────────────┴──────────────────────┘

      Some books swap the rows and columns, so read the labels.

  - id: dt-false-positive
    topic: evaluation
    source: [Ch5 Q18]
    cloze: With "ill" as the positive class, a healthy person whom the model calls ill counts as a {{c1::false positive (FP)::which cell?}}.
    back: |
      The second word is what the model predicted; the first says whether it was right.

  - id: dt-false-negative
    topic: evaluation
    source: [Ch5 Q18]
    cloze: With "fraud" as the positive class, a fraudulent payment that the model calls genuine counts as a {{c1::false negative (FN)::which cell?}}.
    back: |
      The model said negative, and was wrong: a miss.

  - id: dt-accuracy
    topic: evaluation
    source: [Ch5 Q22]
    tags: [formula]
    front: What is the formula for accuracy? Choose from TP, FP, FN and TN.
    back: |
      Accuracy = (TP + TN) / (TP + TN + FP + FN)

      It is the share of all examples that are classified correctly.

        TP 30, FP 10, FN 20, TN 40:  70 / 100 = 0.70

  - id: dt-precision
    topic: evaluation
    source: [Ch5 Q19]
    tags: [formula]
    front: What is the formula for precision? Choose from TP, FP, FN and TN.
    back: |
      Precision = TP / (TP + FP)

      Of the examples predicted positive, it is the share that really are.

        TP 30, FP 10, FN 20, TN 40:  30 / 40 = 0.75

  - id: dt-recall
    topic: evaluation
    source: [Ch5 Q20]
    tags: [formula]
    front: What is the formula for recall? Choose from TP, FP, FN and TN.
    back: |
      Recall = TP / (TP + FN)

      Of the examples that really are positive, it is the share found. It is also called sensitivity, or the true positive rate (TPR).

        TP 30, FP 10, FN 20, TN 40:  30 / 50 = 0.60

  - id: dt-costly-miss
    topic: evaluation
    source: [Ch5 Q20, Ch5 Q19]
    cloze: When missing a real positive is the costly mistake, as in screening for a disease, the metric to keep high is {{c1::recall::precision or recall?}}.
    back: |
      Recall is lowered by false negatives. Precision is lowered by false positives, so it matters when false alarms are costly, as in a spam filter.

  - id: dt-f1
    topic: evaluation
    source: [Ch5 Q21]
    tags: [formula]
    front: What is the formula for the F1 score? Use P for precision and R for recall.
    back: |
      F1 = 2 × P × R / (P + R)

      It is the harmonic mean of precision and recall.

        P = 0.75, R = 0.60:  0.90 / 1.35 = 0.667
    caution: Some notes lose the sign between P and R on the top line; they are multiplied.

  - id: dt-f1-harmonic
    topic: evaluation
    source: [Ch5 Q21]
    front: Why does F1 use the harmonic mean of precision and recall, rather than the ordinary mean?
    back: |
      The harmonic mean is pulled towards the smaller value, so F1 is high only when both are.

        P = 0.1, R = 1:  ordinary mean 0.55, F1 0.182

  - id: dt-imbalance
    topic: evaluation
    source: [Ch5 Q22]
    front: Why can accuracy mislead when the classes are imbalanced?
    back: |
      The majority class dominates it, so a model can score highly while failing on the rare class.

        990 healthy, 10 ill; always predict "healthy":
        accuracy = 0.99, but recall for "ill" = 0
    caution: You may read that it ignores how errors divide into FP and FN; true, but the key point is that the majority class dominates it.

  - id: dt-f1-when
    topic: evaluation
    source: [Ch5 Q21]
    front: When is F1 a better guide than accuracy?
    back: |
      When the positive class is rare and both false alarms and misses matter. F1 ignores true negatives, so a mass of easy negatives cannot inflate it.

  - id: dt-fpr
    topic: evaluation
    source: [Ch5 Q23]
    tags: [formula]
    front: What is the formula for the false positive rate (FPR)? Choose from TP, FP, FN and TN.
    back: |
      FPR = FP / (FP + TN)

      Of the examples that really are negative, it is the share wrongly called positive. It equals 1 − specificity, where specificity is TN / (TN + FP).

        TP 30, FP 10, FN 20, TN 40:  10 / 50 = 0.20

  - id: dt-roc
    topic: evaluation
    source: [Ch5 Q23]
    front: What does a ROC curve plot?
    back: |
      The true positive rate (y-axis) against the false positive rate (x-axis), with one point for each threshold on the classifier's score.

        TPR 1 ┤     ┌───────·
              │  ┌──┘    ·
              ├──┘    ·         the dots are random guessing
              │    ·
              │ ·
            0 └─────────────┬
              0     FPR     1

  - id: dt-roc-perfect
    topic: evaluation
    source: [Ch5 Q23]
    cloze: On a ROC plot, a perfect classifier sits at FPR = {{c1::0}} and TPR = {{c1::1}}.
    back: |
      That is the top-left corner: no false alarms, and every positive found.

  - id: dt-roc-threshold
    topic: evaluation
    source: [Ch5 Q23]
    front: A classifier predicts positive when its score reaches a threshold. What happens to TPR and FPR as the threshold is lowered?
    back: |
      Both rise or stay the same; neither can fall, since more examples are called positive.

      The ROC curve therefore runs from (0, 0), where nothing is called positive, to (1, 1), where everything is.

  - id: dt-auc
    topic: evaluation
    source: [Ch5 Q24]
    front: What is AUC, and what does it measure?
    back: |
      The area under the ROC curve. It measures how well the scores separate the classes, over all thresholds.

      It equals the chance that a random positive scores higher than a random negative, with a tie counting as half.

  - id: dt-auc-values
    topic: evaluation
    source: [Ch5 Q24]
    cloze: A classifier that ranks the examples perfectly has an AUC of {{c1::1}}; one that scores them at random has an AUC of about {{c2::0.5}}.
    back: |
      Below 0.5, the scores tend to rank negatives above positives.

  - id: dt-auc-pairs
    topic: evaluation
    source: [Ch5 Q24]
    front: How can you work out AUC from a list of scores without drawing the ROC curve?
    back: |
      Compare every positive with every negative. Count 1 if the positive scores higher, ½ for a tie and 0 otherwise, then divide by the number of pairs.

        positives 0.9, 0.6;  negatives 0.6, 0.2
        0.9 > 0.6,  0.9 > 0.2,  0.6 = 0.6,  0.6 > 0.2
        AUC = (1 + 1 + ½ + 1) / 4 = 0.875
