-- Montgomery's product, a bit a clock, with two carry-propagate adders in series (Byrne et al.,
-- algorithm 8). For a prime of n bits and a, b < 2p, result = a b / 2^(n + 2) mod p, and is below
-- 2p. It is there n + 3 clocks after `load`, and stays until the clock after the next.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity ecc_multiplier_serial is
  generic (P : unsigned);
  port (
    clk, load : in  std_ulogic;
    a, b      : in  unsigned(P'length downto 0);
    result    : out unsigned(P'length downto 0)
  );
end entity;

architecture rtl of ecc_multiplier_serial is
  constant N : positive := P'length;

  signal multiplicand, bits : unsigned(N downto 0) := (others => '0');
  -- Below a + p < 3p on the way, and at the end below 4p^2 / 2^(n + 2) + p < 2p.
  signal total : unsigned(N + 1 downto 0) := (others => '0');
  signal left  : natural range 0 to N + 2 := 0;
begin
  result <= total(N downto 0);

  process (clk)
    variable sum, even : unsigned(N + 2 downto 0);
  begin
    if rising_edge(clk) then
      sum  := ('0' & total) + (multiplicand and (N downto 0 => bits(0)));
      even := sum + (P and (P'range => sum(0)));
      if load then
        multiplicand <= a;
        bits         <= b;
        total        <= (others => '0');
        left         <= N + 2;
      elsif left /= 0 then
        bits  <= '0' & bits(N downto 1);
        total <= even(N + 2 downto 1);
        left  <= left - 1;
      end if;
    end if;
  end process;
end architecture;
