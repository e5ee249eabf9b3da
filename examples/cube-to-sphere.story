SCRIPT CubeToSphere LASTS 5;
'A cube rounds into a ball, and squares up again.'
VAR BOX cube; SPHERE ball; MORPH shape; SHADOWPLANE ground;

AT 0:   cube set size 1.6 color "tomato" roughness 0.6;
        ball set radius 1 color "#3d8bfd" roughness 0.2;
        shape set from cube to ball;
        ground set y -1.05;
AT 0.3: shape set amount 1 LASTS 2;
AT 2.7: shape set amount 0 LASTS 2;
