-- Drives ecc_top as a host would, with the point and the key of ecc_vector.vhd. It fails unless the
-- result and the count of clocks are those that the generator expects.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.ecc_vector.all;

entity tb_ecc_top is
end entity;

architecture bench of tb_ecc_top is
  constant CONTROL : natural := 16#00#;
  constant X_WORDS : natural := 16#20#;
  constant Y_WORDS : natural := 16#40#;
  constant KEY     : natural := 16#80#;

  signal clk, write, busy  : std_ulogic := '0';
  signal reset             : std_ulogic := '1';
  signal address           : std_ulogic_vector(7 downto 0) := (others => '0');
  signal data_in, data_out : std_ulogic_vector(31 downto 0) := (others => '0');
begin
  processor : entity work.ecc_top port map (
    clk => clk, reset => reset, write => write, address => address,
    data_in => data_in, data_out => data_out, busy => busy);

  process
    variable clocks : natural := 0;

    procedure tick is
    begin
      wait for 5 ns;
      clk <= '1';
      wait for 5 ns;
      clk <= '0';
    end procedure;

    procedure put(first : natural; value : unsigned) is
    begin
      for i in 0 to value'length / 32 - 1 loop
        address <= std_ulogic_vector(to_unsigned(first + i, 8));
        data_in <= std_ulogic_vector(value(32 * i + 31 downto 32 * i));
        write   <= '1';
        tick;
      end loop;
      write <= '0';
    end procedure;

    procedure expect(name : string; first : natural; value : unsigned) is
    begin
      for i in 0 to value'length / 32 - 1 loop
        address <= std_ulogic_vector(to_unsigned(first + i, 8));
        tick;
        assert data_out = std_ulogic_vector(value(32 * i + 31 downto 32 * i))
          report "word " & to_string(i) & " of " & name & " is wrong" severity failure;
      end loop;
    end procedure;
  begin
    tick;
    reset <= '0';
    put(X_WORDS, X_IN);
    put(Y_WORDS, Y_IN);
    put(KEY, DIGITS);
    put(CONTROL, to_unsigned(DIGIT_COUNT, 32));
    while busy = '1' and clocks <= EXPECTED_CLOCKS loop
      tick;
      clocks := clocks + 1;
    end loop;
    assert clocks = EXPECTED_CLOCKS
      report "it did not take " & to_string(EXPECTED_CLOCKS) & " clocks" severity failure;
    expect("the status", CONTROL, to_unsigned(0, 32));
    expect("x", X_WORDS, X_OUT);
    expect("y", Y_WORDS, Y_OUT);
    report "PASS: the right point, in " & to_string(clocks) & " clocks";
    wait;
  end process;
end architecture;
