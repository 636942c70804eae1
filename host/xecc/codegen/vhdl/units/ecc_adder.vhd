-- For a, b < 2p, result = a + b mod p, or with `halves_b` a + b / 2 mod p, and is below 2p. It is
-- there two clocks after `load`, which may come on every clock.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity ecc_adder is
  generic (P : unsigned);
  port (
    clk, load, halves_b : in  std_ulogic;
    a, b                : in  unsigned(P'length downto 0);
    result              : out unsigned(P'length downto 0)
  );
end entity;

architecture rtl of ecc_adder is
  constant N : positive := P'length;

  signal first, second, whole : unsigned(N downto 0) := (others => '0');
  signal lost_a_half          : std_ulogic := '0';
  signal less_2p              : unsigned(N + 1 downto 0) := (others => '0'); -- in [-2p, 2p)
begin
  result <= whole when less_2p(N + 1) else less_2p(N downto 0);

  -- Half of an odd b is (b + p) / 2, and the sum is then below 3.5p. To add (p + 1) / 2 would be the
  -- same, but GHDL 2.0 synthesises a constant as 0 if, as for secp128r1, only its top word is not.
  process (clk)
    variable twice : unsigned(N + 2 downto 0);
    alias sum is twice(N + 2 downto 1);
  begin
    if rising_edge(clk) then
      if load then
        first       <= a;
        second      <= '0' & b(N downto 1) when halves_b else b;
        lost_a_half <= halves_b and b(0);
      end if;
      twice   := ('0' & first & '0') + (second & lost_a_half) + (P and (P'range => lost_a_half));
      whole   <= sum(N + 1 downto 1);
      less_2p <= sum - (P & '0');
    end if;
  end process;
end architecture;
