-- Montgomery's product, a word a clock, for DSP blocks. For a prime of n bits, let w be the words
-- that hold n + 2 bits. For a, b < 2p, result = a b / 2^(w WORD_BITS) mod p, and is below 2p. It is
-- there w + 2 clocks after `load`, and stays until the clock after the next.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity ecc_multiplier_word is
  generic (
    P         : unsigned;
    WORD_BITS : positive
  );
  port (
    clk, load : in  std_ulogic;
    a, b      : in  unsigned(P'length downto 0);
    result    : out unsigned(P'length downto 0)
  );
end entity;

architecture rtl of ecc_multiplier_word is
  constant N     : positive := P'length;
  constant WORDS : positive := (N + 1 + WORD_BITS) / WORD_BITS;
  subtype word is unsigned(WORD_BITS - 1 downto 0);
  subtype wide is unsigned(WORDS * WORD_BITS - 1 downto 0);
  subtype row is unsigned((WORDS + 1) * WORD_BITS - 1 downto 0);

  -- x times every other word of y, from word `first`. Those products do not overlap, so each is one
  -- DSP block and they need no adder. The two rows add up to x y.
  function row_of(x : word; y : wide; first : natural) return row is
    variable made : row := (others => '0');
  begin
    for i in 0 to WORDS - 1 loop
      if i mod 2 = first then
        made((i + 2) * WORD_BITS - 1 downto i * WORD_BITS) :=
          x * y((i + 1) * WORD_BITS - 1 downto i * WORD_BITS);
      end if;
    end loop;
    return made;
  end function;

  constant MODULUS : wide := resize(P, wide'length);

  -- -1 / p mod 2^WORD_BITS: each bit is set if p times those below it still has a 0 there.
  function negated_inverse return word is
    variable factor, product : word := (others => '0');
  begin
    for i in 0 to WORD_BITS - 1 loop
      if product(i) = '0' then
        factor(i) := '1';
        product   := product + shift_left(MODULUS(word'range), i);
      end if;
    end loop;
    return factor;
  end function;

  constant FACTOR : word := negated_inverse;

  signal multiplicand, words_left : unsigned(N downto 0) := (others => '0');
  signal even_row, odd_row        : row := (others => '0');
  signal total : unsigned(N + 1 downto 0) := (others => '0'); -- below a + p < 3p
  signal left  : natural range 0 to WORDS + 1 := 0;
begin
  result <= total(N downto 0);

  -- The rows of a times a word of b are made a clock before they are added, so the first clock adds
  -- rows of 0. `quotient` times p then clears the sum's lowest word.
  process (clk)
    variable digit, quotient : word;
    variable sum             : row;
  begin
    if rising_edge(clk) then
      digit    := resize(words_left, WORD_BITS);
      quotient := resize(total, WORD_BITS) + even_row(word'range); -- the odd row ends in 0
      quotient := resize(quotient * FACTOR, WORD_BITS);
      sum      := even_row + odd_row + total
                  + row_of(quotient, MODULUS, 0) + row_of(quotient, MODULUS, 1);
      even_row <= row_of(digit, resize(multiplicand, wide'length), 0);
      odd_row  <= row_of(digit, resize(multiplicand, wide'length), 1);
      if load then
        multiplicand <= a;
        words_left   <= b;
        even_row     <= (others => '0');
        odd_row      <= (others => '0');
        total        <= (others => '0');
        left         <= WORDS + 1;
      elsif left /= 0 then
        words_left <= shift_right(words_left, WORD_BITS);
        total      <= sum(WORD_BITS + N + 1 downto WORD_BITS);
        left       <= left - 1;
      end if;
    end if;
  end process;
end architecture;
